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

Span = tuple[int, int]  # first and last word
Entities = dict[Span, int]  # the entity of each mention
Site = tuple[str, Span]  # a document's name, and a span in it

SLIP_RATE = 0.03
NEAR = 20  # a mention is moved to the entity of one at most so many mentions away


class Corefkit:
    def __init__(self, binary: Path, review_options: list[str]) -> None:
        self.binary = binary
        self.review_options = review_options

    def run(self, *arguments: str | Path) -> str:
        return subprocess.run([self.binary, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout

    def read(self, path: Path) -> list[dict]:
        """The documents of any input, with their words and entities alone."""
        records = [json.loads(line) for line in self.run("convert", path, "-o", "-").split("\n") if line.startswith("{")]
        return [{name: record[name] for name in ("doc_key", "sentences", "clusters")} for record in records]

    def review(self, documents: list[dict]) -> list[dict]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "reviewed.jsonl"
            path.write_text("".join(json.dumps(document) + "\n" for document in documents))
            return json.loads(self.run("review", path, "--json", *self.review_options))["findings"]


def entities_of(document: dict) -> Entities:
    return {(first, last): entity for entity, spans in enumerate(document["clusters"]) for first, last in spans}


def site_of(finding: dict) -> Site:
    first, last = finding["mention"]["nodes"]
    return finding["document"], (first, last)


def plant_slips(document: dict, generator: random.Random) -> list[Span]:
    """Moves some linked mentions to a near entity, cuts as many loose, and gives their spans."""
    right = entities_of(document)
    spans = sorted(right)
    clusters = defaultdict(list)
    planted = []
    for index, span in enumerate(spans):
        entity = right[span]
        if len(document["clusters"][entity]) > 1 and generator.random() < SLIP_RATE:
            planted.append(span)
            near = [right[other] for other in spans[max(0, index - NEAR) : index + NEAR] if right[other] != entity]
            unused = len(document["clusters"]) + index
            entity = generator.choice(near) if near and generator.random() < 0.5 else unused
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
    mentions = errors = looked_at = found = 0
    for path in paths:
        documents = corefkit.read(path)
        wrong = set()
        for document in documents:
            name = document["doc_key"]
            wrong |= {(name, span) for span in wrong_spans(entities_of(document), keys[name])}
        count = sum(len(entities_of(document)) for document in documents)
        first = corefkit.review(documents)[: math.ceil(count / 50)]
        mentions += count
        errors += len(wrong)
        looked_at += len(first)
        found += sum(site_of(finding) in wrong for finding in first)
    return f"{errors / mentions:.1%} of {mentions} mentions are wrong, and {found / looked_at:.1%} of the first 2%"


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
