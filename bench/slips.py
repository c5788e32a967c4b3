#!/usr/bin/env python3
"""Measures how well `corefkit review` finds slips.

With one annotation, it plants slips there and says how many come early in the list. With `--key`, it reviews each
annotation on its own, and says how many of the first findings are errors by that key.
"""

import argparse
import json
import math
import random
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

Record = dict[str, Any]  # a document or a finding, as in JSON
Span = tuple[int, int]  # first and last word
Entities = dict[Span, int]  # the entity of each mention
Site = tuple[str, Span]  # a document's name, and a span in it

SLIP_RATE = 0.03
NEAR = 20  # in mentions


class Corefkit:
    def __init__(self, binary: Path, review_options: list[str]) -> None:
        self.binary = binary
        self.review_options = review_options

    def run(self, *arguments: str | Path) -> str:
        return subprocess.run([self.binary, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout

    def read(self, path: Path) -> list[Record]:
        """The documents of any input, with their words and entities alone."""
        records = [
            json.loads(line) for line in self.run("convert", path, "-o", "-").split("\n") if line.startswith("{")
        ]
        return [{name: record[name] for name in ("doc_key", "sentences", "clusters")} for record in records]

    def review(self, documents: list[Record]) -> list[Record]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "reviewed.jsonl"
            path.write_text("".join(json.dumps(document) + "\n" for document in documents))
            findings: list[Record] = json.loads(self.run("review", path, "--json", *self.review_options))["findings"]
        return findings


def entities_of(document: Record) -> Entities:
    return {(first, last): entity for entity, spans in enumerate(document["clusters"]) for first, last in spans}


def site_of(finding: Record) -> Site:
    first, last = finding["mention"]["nodes"]
    return finding["document"], (first, last)


def plant_slips(document: Record, generator: random.Random) -> list[Span]:
    """Cuts some linked mentions loose, moves as many to another entity, and gives their spans."""
    right = entities_of(document)
    spans = sorted(right)
    clusters = defaultdict(list)
    planted = []
    for index, span in enumerate(spans):
        entity = right[span]
        if len(document["clusters"][entity]) > 1 and generator.random() < SLIP_RATE:
            planted.append(span)
            others = spans[max(0, index - NEAR) : index + NEAR] if generator.random() < 0.5 else spans
            rivals = sorted({right[other] for other in others} - {entity})
            unused = len(document["clusters"]) + index
            entity = generator.choice(rivals) if rivals and generator.random() < 0.5 else unused
        clusters[entity].append(span)
    document["clusters"] = list(clusters.values())
    return planted


def measure_planted(corefkit: Corefkit, path: Path, seed: int) -> str:
    documents = corefkit.read(path)
    generator = random.Random(seed)
    planted = {(document["doc_key"], span) for document in documents for span in plant_slips(document, generator)}
    mentions = sum(len(entities_of(document)) for document in documents)
    early = {site_of(finding) for finding in corefkit.review(documents)[: mentions // 10]}
    return f"{len(planted)} slips; the first tenth of the list has {len(planted & early) / len(planted):.1%}"


def wrong_spans(given: Entities, key: Entities) -> set[Span]:
    """The mentions of both that are linked in either, but never to the same mention."""
    shared = [span for span in given if span in key]
    wrong = set()
    for span in shared:
        partners = {other for other in shared if other != span and given[other] == given[span]}
        in_key = {other for other in shared if other != span and key[other] == key[span]}
        if (partners or in_key) and not partners & in_key:
            wrong.add(span)
    return wrong


def measure_real(corefkit: Corefkit, paths: list[Path], key_path: Path) -> str:
    keys = {document["doc_key"]: entities_of(document) for document in corefkit.read(key_path)}
    judged: set[tuple[Path, Site]] = set()  # the mentions that the key has too
    wrong: set[tuple[Path, Site]] = set()
    early: list[tuple[Path, Site]] = []
    for path in paths:
        documents = corefkit.read(path)
        for document in documents:
            name = document["doc_key"]
            judged |= {(path, (name, span)) for span in entities_of(document) if span in keys[name]}
            wrong |= {(path, (name, span)) for span in wrong_spans(entities_of(document), keys[name])}
        mentions = sum(len(entities_of(document)) for document in documents)
        early += [(path, site_of(finding)) for finding in corefkit.review(documents)[: math.ceil(mentions / 50)]]
    early_judged = sum(site in judged for site in early)
    early_wrong = sum(site in wrong for site in early)
    return (
        f"Of the mentions that the key has too, {len(wrong) / len(judged):.1%} are wrong. The first 2% are "
        f"{len(early)} findings, of which {early_judged} are on such mentions. {early_wrong} are wrong: "
        f"{early_wrong / early_judged:.1%} of those, and {early_wrong / len(early):.1%} of all."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("annotations", type=Path, nargs="+")
    parser.add_argument("--key", type=Path, help="the right annotation of the same documents")
    parser.add_argument("--seeds", type=int, default=5, help="how many times to plant slips")
    parser.add_argument("--corefkit", type=Path, default=Path(__file__).parent.parent / "target/release/corefkit")
    options, review_options = parser.parse_known_args()
    corefkit = Corefkit(options.corefkit, review_options)
    if options.key:
        print(measure_real(corefkit, options.annotations, options.key))
        return
    for path in options.annotations:
        for seed in range(options.seeds):
            print(f"{path}, seed {seed}: {measure_planted(corefkit, path, seed)}")


if __name__ == "__main__":
    main()
