"""Runs `corefkit annotate`, and works in its page as a person does: by keys and by the mouse.

The benchmark of the editor and the tests of its page both use this.
"""

import json
import signal
import subprocess
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

Record = dict[str, Any]  # a document, as in jsonlines

# The page's state is at hand as `state` in an expression that is given to `Editor.ask`.
_ASK = """async (argument) => {
  const { later } = await import("#editor/queue.js");
  const { store } = await import("#editor/state.js");
  const { choices } = await import("#editor/actions/choices.js");
  const { textView } = await import("#editor/text/prose-view.js");
  await later(() => {});
  const state = store.state;
  return EXPRESSION;
}"""


@dataclass(frozen=True, order=True)
class Run:
    """Some characters of the page's text, counted as JavaScript does."""

    start: int
    end: int


@dataclass(frozen=True)
class Box:
    left: float
    right: float
    middle: float


class Server:
    """One run of `corefkit annotate`. Its `address` is empty if it refused to start."""

    def __init__(self, command: Path, arguments: Sequence[str | Path]) -> None:
        words = [command, "annotate", *arguments]
        self.process = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        assert self.process.stdout is not None
        self.address = self.process.stdout.readline().strip()

    def end(self, how: signal.Signals = signal.SIGTERM) -> str:
        """Gives all that it wrote to standard error."""
        self.process.send_signal(how)
        return self.process.communicate()[1]


class Editor:
    """The page of the editor in a browser. Each method returns when the page has done its work."""

    def __init__(self, page: Page, address: str) -> None:
        self.page = page
        page.goto(address)
        self.settle()

    def ask(self, expression: str, argument: object = None) -> Any:
        return self.page.evaluate(_ASK.replace("EXPRESSION", expression), argument)

    def settle(self) -> None:
        self.ask("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def press(self, keys: str) -> None:
        """`keys` have spaces between them, as in `n Shift+ArrowRight Enter`."""
        for key in keys.split():
            self.page.keyboard.press(key)
        self.settle()

    def type(self, text: str) -> None:
        self.page.keyboard.type(text)
        self.settle()

    def find(self, words: str, occurrence: int = 0) -> Run:
        """Where the text has `words`. Brackets mark a part of them: `Ann's [dog]`."""
        before, _, rest = words.rpartition("[")
        inside, _, after = rest.partition("]")
        start = -1
        for _ in range(occurrence + 1):
            start = self.ask("state.prose.text.indexOf(...argument)", [before + inside + after, start + 1])
            assert start >= 0, f"the text lacks {words}"
        return Run(start + _length(before), start + _length(before + inside))

    def boxes(self, run: Run) -> list[Box]:
        """Where `run` is in the window, piece by piece. The text is scrolled to it if need be."""
        expression = """(
          textView.reveal(argument, false),
          textView.rangesOf([argument]).flatMap((range) => [...range.getClientRects()].map((box) => box.toJSON()))
        )"""
        found = self.ask(expression, {"start": run.start, "end": run.end})
        return [Box(box["left"], box["right"], (box["top"] + box["bottom"]) / 2) for box in found]

    def drag(self, run: Run, past: float = -1.0, holding: str | None = None) -> None:
        """From just inside the start of `run` to so many pixels `past` its end."""
        self.boxes(run)
        letters = self.ask(
            "[state.prose.unitAt('letter', argument[0]), state.prose.unitAt('letter', argument[1] - 1)]",
            [run.start, run.end],
        )
        last = self._box_in_place(Run(**letters[1]))
        first = self._box_in_place(Run(**letters[0]))
        is_right_to_left = self.ask("state.prose.isRightToLeft(argument)", run.start)
        mouse = self.page.mouse
        if holding:
            self.page.keyboard.down(holding)
        mouse.move(first.right - 1 if is_right_to_left else first.left + 1, first.middle)
        mouse.down()
        mouse.move(last.left - past if is_right_to_left else last.right + past, last.middle, steps=2)
        mouse.up()
        if holding:
            self.page.keyboard.up(holding)
        self.settle()

    def _box_in_place(self, letter: Run) -> Box:
        box = self.ask("textView.rangesOf([argument])[0].getBoundingClientRect().toJSON()", vars(letter))
        return Box(box["left"], box["right"], (box["top"] + box["bottom"]) / 2)

    def click(self, run: Run, holding: str | None = None) -> None:
        box = self.boxes(run)[0]
        if holding:
            self.page.keyboard.down(holding)
        self.page.mouse.click((box.left + box.right) / 2, box.middle)
        if holding:
            self.page.keyboard.up(holding)
        self.settle()

    def selected(self) -> list[str]:
        """The words of each selected passage."""
        words: list[str] = self.ask("state.selection.map((passage) => state.prose.quote(passage))")
        return words


# Opens an editor on the inputs that its argument writes to a folder.
Opener = Callable[[Callable[[Path], list[Path]]], AbstractContextManager[Editor]]


def write_jsonl(records: list[Record], folder: Path) -> Path:
    path = folder / "in.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
