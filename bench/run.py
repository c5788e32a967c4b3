#!/usr/bin/env python3
"""Times corefkit beside its peers, and prints a Markdown table.

neleval, NLTK and the corefkit package are used if this Python has them.
Other peers are used if their folders are given.
"""

import argparse
import os
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import peers
import workloads
from timing import Timed, peak_megabytes, process, race


@dataclass
class Row:
    """One comparison. `target` is the least ratio of the peer's time to corefkit's."""

    workload: str
    corefkit_run: Timed | None
    peer: str
    peer_run: Timed | None
    target: float | None = None


@dataclass
class Comparisons:
    """Makes the rows of the table."""

    options: argparse.Namespace
    folder: Path

    def files(self, workload: str, extension: str) -> tuple[Path, Path]:
        """A workload's key and response."""
        return self.folder / f"{workload}.key.{extension}", self.folder / f"{workload}.response.{extension}"

    def corefkit(self, *arguments: str | Path) -> Timed:
        return process(self.options.corefkit, *arguments)

    def rows(self) -> Iterator[Row]:
        yield from self.conll_rows()
        yield from self.neleval_rows()
        yield from self.corefud_rows()
        yield from self.annotator_rows()
        yield from self.analysis_rows()
        yield from self.million_rows()

    def conll_rows(self) -> Iterator[Row]:
        files = self.files("corpus", "conll")
        score = self.corefkit("score", *files)
        yield Row("corpus, CoNLL", score, "CoVal", peers.coval(self.options.coval, *files), target=150)
        yield Row("corpus, CoNLL", score, "scorer.pl", peers.scorer_pl(self.options.scorer_pl, *files))
        yield Row("corpus, CoNLL", score, "`wc -l`", process("wc", "-l", *files), target=1 / 10)

    def neleval_rows(self) -> Iterator[Row]:
        peer = "neleval, in memory"
        for workload, target in (("corpus", 25), ("book", 20)):
            files = self.files(workload, "jsonl")
            yield Row(f"{workload}, jsonlines", self.corefkit("score", *files), peer, peers.neleval(*files), target)
        files = self.files("corpus", "jsonl")
        for function, one_by_one in (("`score`", False), ("`Scorer.update`", True)):
            score = peers.python_package(*files, one_by_one)
            yield Row(f"corpus, Python {function}", score, peer, peers.neleval(*files), target=40)

    def corefud_rows(self) -> Iterator[Row]:
        for key in sorted(self.folder.glob("corefud*.key.conllu")):
            workload, _, _ = key.name.partition(".")
            files = self.files(workload, "conllu")
            official = peers.corefud_scorer(self.options.corefud_scorer, *files)
            yield Row(workload, self.corefkit("compat", "corefud", *files), "corefud-scorer", official, target=200)

    def annotator_rows(self) -> Iterator[Row]:
        act = sorted(self.folder.glob("act.*.jsonl"))
        agree = self.corefkit("agree", *act)
        yield Row("`agree`, act", agree, "NLTK's alpha", peers.nltk_alpha(act), target=20)
        crowd = sorted(self.folder.glob("crowd.*.jsonl"))
        twenty = self.corefkit("agree", *crowd[:20])
        five = self.corefkit("agree", *crowd[:5])
        yield Row("`agree`, 20 on a book", twenty, "5 on it: 10 pairs of 190", five, target=10 / 190)
        adjudicate = self.corefkit("adjudicate", *act, "-o", self.folder / "out.jsonl")
        yield Row("`adjudicate`, act", adjudicate, "`agree`", agree, target=1 / 5)

    def analysis_rows(self) -> Iterator[Row]:
        key, response = self.files("corpus", "jsonl")
        compare = self.corefkit("compare", key, response, key)
        yield Row("`compare`, corpus", compare, "`score`", self.corefkit("score", key, response), target=1 / 10)
        key, response = self.files("book", "jsonl")
        score = self.corefkit("score", key, response)
        yield Row("`errors`, book", self.corefkit("errors", key, response), "`score`", score)
        resolve = self.corefkit("resolve", key, "--language", "en", "-o", self.folder / "out.jsonl")
        yield Row("`resolve`, book", resolve, "`score`", score, target=1 / 5)
        yield Row("`review`, book", self.corefkit("review", key), "`score`", score, target=1 / 50)
        training, _ = self.files("corpus", "jsonl")
        options = ("--method", "learned", "--train", training, "-o", self.folder / "out.jsonl")
        yield Row("`resolve`, learned, book", self.corefkit("resolve", key, *options), "`score`", score, target=1 / 50)

    def million_rows(self) -> Iterator[Row]:
        for workload, target in (("million", 2.5), ("random", None)):
            files = self.files(workload, "jsonl")
            megabytes = peak_megabytes(self.options.corefkit, "score", *files)
            score = self.corefkit("score", *files)
            yield Row(f"{workload} ({megabytes:.0f} MB)", score, "`json.loads`", peers.json_loads(*files), target)


def verdict(ratio: float, target: float | None) -> str:
    if target is None:
        return ""
    return f"{target:.3g}×, {'met' if ratio >= target else 'missed'}"


def report(row: Row) -> str:
    """Runs a comparison, and gives its line of the table."""
    if row.corefkit_run is None or row.peer_run is None:
        return f"| {row.workload} | | {row.peer} | skipped: not given | | |"
    corefkit_seconds, peer_seconds = race(row.corefkit_run, row.peer_run)
    ratio = peer_seconds / corefkit_seconds
    cells = [
        row.workload,
        f"{1000 * corefkit_seconds:,.1f}",
        row.peer,
        f"{1000 * peer_seconds:,.1f}",
        f"{ratio:.3g}×",
        verdict(ratio, row.target),
    ]
    return f"| {' | '.join(cells)} |"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--corefkit", type=Path, default=Path(__file__).parent.parent / "target/release/corefkit")
    parser.add_argument("--workloads", type=Path, help="a folder of NAME.key.EXT and NAME.response.EXT to use")
    parser.add_argument("--seed", type=int, default=1, help="for the workloads that are generated")
    parser.add_argument("--only", default="", help="a pattern that the workload or the peer must match")
    parser.add_argument("--coval", type=Path, help="the folder of CoVal")
    parser.add_argument("--scorer-pl", type=Path, help="the folder of the CoNLL-2012 reference scorer")
    parser.add_argument("--corefud-scorer", type=Path, help="the folder of corefud-scorer")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.workloads:
            for path in options.workloads.iterdir():
                (folder / path.name).symlink_to(path.resolve())
        workloads.generate(folder, options.seed)
        os.sync()  # or writing them out would take a core from the first rows
        print("| Workload | corefkit, ms | Peer | Peer, ms | Ratio | Target |\n|:--|--:|:--|--:|--:|:--|")
        for row in Comparisons(options, folder).rows():
            if re.search(options.only, f"{row.workload} {row.peer}"):
                print(report(row), flush=True)


if __name__ == "__main__":
    main()
