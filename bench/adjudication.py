#!/usr/bin/env python3
"""Counts the answers that adjudicating takes, one item at a time and by groups, with an expert's key answering.

It talks to `corefkit annotate` as the page does, and opens no browser.
"""

import argparse
import json
import subprocess
import tempfile
import urllib.request
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from browsing import Server

Message = dict[str, Any]
Passage = tuple[tuple[int, int], ...]
# For each document's name, the entity of each of the key's mentions.
Key = dict[str, dict[Passage, int]]


class Client:
    def __init__(self, address: str) -> None:
        self.address = address
        self.revision = 0
        self.names: list[str] = [document["name"] for document in self.ask({"ask": "project"})["documents"]]

    def ask(self, request: Message, document: int = 0) -> Message:
        call = {"document": document, "revision": self.revision, "request": request}
        with urllib.request.urlopen(self.address, json.dumps(call).encode()) as response:
            reply = json.load(response)
        self.revision = reply["revision"]
        answer: Message = reply["answer"]
        assert answer["kind"] != "refusal", answer
        return answer

    def inquire(self, about: str, document: int = 0, **fields: object) -> Message:
        return self.ask({"ask": "inquire", "inquiry": {"about": about, **fields}}, document)

    def rule(self, do: str, **fields: object) -> None:
        self.ask({"ask": "rule", "ruling": {"do": do, **fields}})


@contextmanager
def client_on(command: Path, inputs: Sequence[Path], output: Path) -> Iterator[Client]:
    server = Server(command, [*inputs, "-o", output])
    assert server.address, server.end()
    try:
        yield Client(server.address)
    finally:
        server.end()


def passage_of(runs: list[Message]) -> Passage:
    return tuple((run["start"], run["end"]) for run in runs)


def place_key(command: Path, gold: Path, key: Path, folder: Path) -> Key:
    """The key in the characters of the gold's text, which the editor gives if the key is a second annotator."""
    placed: Key = {}
    with client_on(command, [gold, key], folder / "placed.jsonl") as client:
        for document, name in enumerate(client.names):
            mentions = client.inquire("annotations", document)["annotations"][-1]["mentions"]
            placed[name] = {passage_of(mention["passage"]): mention["referent"] for mention in mentions}
    return placed


def with_rival_spans(key: Key, client: Client) -> Key:
    """An expert knows a mention's entity even while the gold has other boundaries for it."""
    wider = {name: dict(entities) for name, entities in key.items()}
    for row in client.inquire("items")["rows"]:
        if row["kind"] != "boundary":
            continue
        name = client.names[row["key"]["document"]]
        spans = [passage_of(reading["passages"][0]) for reading in client.inquire("item", item=row["key"])["readings"]]
        for known in [span for span in spans if span in key[name]]:
            for span in spans:
                wider[name].setdefault(span, key[name][known])
    return wider


class Expert:
    """Answers as the key has it. Where the key has none of the readings, it keeps the gold's."""

    def __init__(self, client: Client, key: Key) -> None:
        self.client = client
        self.key = key
        self.entities = with_rival_spans(key, client)
        self.answers = 0
        self.confirmations = 0

    def reading(self, item_key: Message) -> int:
        return self._reading_of(self.client.inquire("item", item=item_key))

    def _reading_of(self, item: Message) -> int:
        row = item["row"]
        name = self.client.names[row["key"]["document"]]
        entities = self.key[name]
        readings = item["readings"]
        if row["kind"] == "marked_or_not":
            wanted = "a mention" if passage_of(row["passage"]) in entities else "no mention"
            right = [place for place, reading in enumerate(readings) if reading["words"] == wanted]
        elif row["kind"] == "boundary":
            right = [place for place, reading in enumerate(readings) if passage_of(reading["passages"][0]) in entities]
        elif row["kind"] in ("new_or_old", "different_antecedent", "split_or_merged"):
            right = right_links(item, self.entities[name])
        else:
            right = []
        in_gold: int = item["inGold"] or 0
        return in_gold if in_gold in right or not right else right[0]

    def answer(self, item_key: Message) -> None:
        item = self.client.inquire("item", item=item_key)
        reading = self._reading_of(item)
        self.client.rule("choose", choice={"item": item_key, "reading": reading})
        self.answers += 1
        self.confirmations += reading == item["inGold"]

    def open_items(self) -> list[Message]:
        """In the page's order: by the text, and on one mention first whether it is one."""
        rows = [row for row in self.client.inquire("items")["rows"] if row["status"] == "open"]
        ranks = {"marked_or_not": 0, "boundary": 1}
        rows.sort(key=lambda row: (row["key"]["document"], row["passage"][0]["start"], ranks.get(row["kind"], 2)))
        return [row["key"] for row in rows]

    def one_by_one(self) -> None:
        while open_items := self.open_items():
            self.answer(open_items[0])

    def by_groups(self) -> None:
        """Takes the largest group that is listed, and gives it the answer that most of its items need."""
        while groups := self.client.inquire("groups")["groups"]:
            members = self.client.inquire("group", title=groups[0]["title"])["members"]
            wanted = [self.reading(member["item"]) for member in members]
            fitting_by_way = []
            for way in range(len(members[0]["readings"])):
                pairs = zip(members, wanted, strict=True)
                fitting = [
                    (member, reading) for member, reading in pairs if member["readings"][way]["place"] == reading
                ]
                fitting_by_way.append([{"item": member["item"], "reading": reading} for member, reading in fitting])
            choices = max(fitting_by_way, key=len)
            if choices:
                self.client.rule("choose_all", choices=choices, cause=None)
                self.answers += 1
            self._answer_exceptions([member["item"] for member in members])
        self.one_by_one()

    def _answer_exceptions(self, items: list[Message]) -> None:
        """Each counts as an answer, even if an earlier one has made it needless: it had to be taken out."""
        for item in [item for item in self.open_items() if item in items]:
            if item in self.open_items():
                self.answer(item)
            else:
                self.answers += 1


def right_links(item: Message, entities: dict[Passage, int]) -> list[int]:
    mentions = map(passage_of, [item["row"]["passage"], *item["companions"]])
    known = Counter(entities[mention] for mention in mentions if mention in entities)
    if not known:
        return []
    [(entity, _)] = known.most_common(1)
    linked, apart, unknown = [], [], []
    for place, reading in enumerate(item["readings"]):
        if not reading["passages"]:
            apart.append(place)
        elif (antecedent := passage_of(reading["passages"][0])) not in entities:
            unknown.append(place)
        elif entities[antecedent] == entity:
            linked.append(place)
    return linked or apart + unknown


def conll(command: Path, key: Path, response: Path) -> float:
    done = subprocess.run([command, "score", key, response, "--json"], capture_output=True, check=True)
    value: float = json.loads(done.stdout)["metrics"]["conll"]["value"]
    return 100 * value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("key", type=Path)
    parser.add_argument("annotations", type=Path, nargs="+")
    parser.add_argument("--command", type=Path, default=Path("target/release/corefkit"))
    arguments = parser.parse_args()
    command = arguments.command
    ways: dict[str, Callable[[Expert], None]] = {"one by one": Expert.one_by_one, "by groups": Expert.by_groups}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        consensus = folder / "consensus.jsonl"
        subprocess.run(
            [command, "adjudicate", *arguments.annotations, "-o", consensus], capture_output=True, check=True
        )
        key = place_key(command, consensus, arguments.key, folder)
        print(f"consensus: CoNLL {conll(command, arguments.key, consensus):.2f}")
        golds = [folder / f"{way}.jsonl" for way in ways]
        for gold, (way, work) in zip(golds, ways.items(), strict=True):
            with client_on(command, arguments.annotations, gold) as client:
                expert = Expert(client, key)
                at_first = len(expert.open_items())
                work(expert)
            print(
                f"{way}: {expert.answers} answers for {at_first} open items, of which {expert.confirmations} "
                f"confirm one item; CoNLL {conll(command, arguments.key, gold):.2f}"
            )
        print(f"one gold against the other: CoNLL {conll(command, *golds):.2f}")


if __name__ == "__main__":
    main()
