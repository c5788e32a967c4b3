"""Counts what it takes to make an annotation again in the editor's page, from a cold start.

A made-up annotator knows the key and makes no mistake. They see only what the page shows, and each key and each drag
is sent to the browser and counted. At the end of a document, the page must have just the key's entities.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from browsing import Editor, Opener, Record, Run, write_jsonl

# Reaching a mention that is out of sight costs a turn of the mouse wheel.
_IS_IN_SIGHT = """(() => {
  const box = textView.rangesOf([argument])[0]?.getBoundingClientRect();
  const screen = textView.getBoundingClientRect();
  return box !== undefined && box.top >= screen.top && box.bottom <= screen.bottom;
})()"""

# The entities that the chooser lists for what is typed.
_CHOOSER = "state.question.options(argument).map((option) => Number(option.draw()[0].lastChild.textContent) - 1)"

_ENTITIES = """[...state.annotation.entities.values()].map(({ mentions }) => mentions.map((m) => [m.start, m.end]))"""


@dataclass(frozen=True)
class Mention:
    run: Run
    entity: int

    def order(self) -> tuple[int, int]:
        return self.run.start, -self.run.end


def report(records: list[Record], open_editor: Opener) -> None:
    for title, write in [("Mentions given", write_unlinked), ("Raw text", write_texts)]:
        with open_editor(partial(write, records)) as editor:
            annotator = Annotator(editor)
            for record in records:
                annotator.annotate(record)
        total = annotator.actions.total()
        kinds = ", ".join(f"{kind} {count}" for kind, count in annotator.actions.most_common())
        print(f"{title}: {total / annotator.mention_count:.3f} actions for each of {annotator.mention_count} mentions")
        print(f"  {kinds}")


def write_unlinked(records: list[Record], folder: Path) -> list[Path]:
    unlinked = []
    for record in records:
        spans = sorted({tuple(span) for cluster in record["clusters"] for span in cluster})
        unlinked.append({**record, "clusters": [[span] for span in spans]})
    return [write_jsonl(unlinked, folder)]


def write_texts(records: list[Record], folder: Path) -> list[Path]:
    """As they were printed, more or less: the editor has to cut them into words and sentences itself."""
    (folder / "texts").mkdir()
    for number, record in enumerate(records):
        sentences = [" ".join(sentence) for sentence in record["sentences"]]
        paragraphs = [" ".join(sentences[start : start + 5]) for start in range(0, len(sentences), 5)]
        text = re.sub(r" ([.,;:!?)”]|['’](?:s|m|d|ll|re|ve)\b|n['’]t\b)", r"\1", "\n\n".join(paragraphs))
        (folder / "texts" / f"{number:04}.txt").write_text(re.sub(r"([(“]) ", r"\1", text))
    return [folder / "texts"]


def mentions_of(record: Record, text: str) -> list[Mention]:
    """The key's mentions as runs of the page's `text`, in reading order."""
    words = []
    end = 0
    for word in (word for sentence in record["sentences"] for word in sentence):
        start = text.index(word, end)
        end = start + len(word)
        words.append(Run(start, end))
    entities = {}
    for entity, cluster in enumerate(record["clusters"]):
        for first, last in cluster:
            entities[Run(words[first].start, words[last].end)] = entity
    return sorted((Mention(run, entity) for run, entity in entities.items()), key=Mention.order)


class Annotator:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.actions: Counter[str] = Counter()
        self.mention_count = 0

    def annotate(self, record: Record) -> None:
        mentions = mentions_of(record, self.editor.ask("state.prose.text"))
        # The page's key for each of the key's entities that has been begun.
        keys: dict[int, int] = {}
        for mention in mentions:
            self.reach(mention.run)
            self.decide(keys.get(mention.entity))
            passage = [vars(mention.run)]
            keys[mention.entity] = self.editor.ask("state.annotation.mentionAt(argument).entity", passage)
        self.check(mentions)
        self.mention_count += len(mentions)
        self.press("Shift+F", "next document")

    def press(self, key: str, kind: str) -> None:
        """A key with Shift counts twice."""
        self.editor.page.keyboard.press(key)
        self.actions[kind] += len(key.split("+"))

    def selection(self) -> Run | None:
        run = self.editor.ask("state.selection[0]?.[0]")
        return Run(**run) if run else None

    def reach(self, run: Run) -> None:
        """Skips one wrong proposal if the page shows that the next is right, and otherwise uses the mouse."""
        if self.selection() == run:
            return
        if self.editor.ask("state.ahead[0]?.[0]") == vars(run):
            self.press("Space", "skip")
            if self.selection() == run:
                return
        if not self.editor.ask(_IS_IN_SIGHT, vars(run)):
            self.actions["scroll"] += 1
        self.editor.drag(run, past=1)
        self.actions["drag"] += 1
        if self.selection() != run:
            self.editor.drag(run, past=1, holding="Alt")
            self.actions["drag again, by letter"] += 2
        assert self.selection() == run, (run, self.editor.selected())

    def decide(self, entity: int | None) -> None:
        listed = self.editor.ask("choices()")
        if listed[0] == entity:
            self.press("Enter", "Enter")
        elif entity is None:
            self.press("n", "new entity")
        elif entity in listed:
            self.press(str(listed.index(entity) + 1), "digit")
        else:
            self.choose(entity)

    def choose(self, entity: int) -> None:
        """Types the entity's name until it is first in the chooser, or next to that. Numbers are not remembered."""
        self.press("e", "chooser")
        name = self.editor.ask("state.annotation.entities.get(argument).name", entity)
        word = max(re.findall(r"\w+", name) or [name], key=len).lower()
        typed = ""
        listed = self.editor.ask(_CHOOSER, typed)
        while entity not in listed[:2] and typed != word:
            self.editor.page.keyboard.type(word[len(typed)])
            self.actions["chooser"] += 1
            typed = word[: len(typed) + 1]
            listed = self.editor.ask(_CHOOSER, typed)
        for _ in range(listed.index(entity)):
            self.press("ArrowDown", "chooser")
        self.press("Enter", "chooser")

    def check(self, mentions: list[Mention]) -> None:
        wanted: dict[int, list[list[int]]] = {}
        for mention in mentions:
            wanted.setdefault(mention.entity, []).append([mention.run.start, mention.run.end])
        assert sorted(self.editor.ask(_ENTITIES)) == sorted(wanted.values()), "the page does not have the key"
