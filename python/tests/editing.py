"""What the tests of the editor's page share."""

import json
from pathlib import Path

import pytest
from browsing import Editor

STORY = """Marta found a letter. She woke her brother, and he lit the oven.

The old men and women waited at the window. It was cold, so Marta's brother didn't keep them <b>outside</b>.
"""

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"

CHAINS = "[...state.annotation.entities.values()].map((e) => e.mentions.map((m) => state.prose.quote(m.passage)))"


def check_access(editor, scheme, states):
    """Has axe-core look at each state, which its keys reach from the one before."""
    if not AXE.exists():
        pytest.skip("axe-core comes with `npm --prefix web ci`")
    editor.page.emulate_media(color_scheme=scheme)
    editor.page.evaluate(AXE.read_text())
    for state, keys in states.items():
        editor.press(keys)
        violations = editor.page.evaluate("axe.run().then((result) => result.violations)")
        serious = [found for found in violations if found["impact"] in ("serious", "critical")]
        problems = [(found["id"], found["nodes"][0]["html"]) for found in serious]
        assert problems == [], (state, problems)


class Sitting(Editor):
    """The editor, with what a test wants to know of it."""

    def __init__(self, page, server, folder):
        assert server.address, server.end()
        super().__init__(page, server.address)
        self.server = server
        self.folder = folder

    def chains(self):
        return self.ask(CHAINS)

    def notice(self):
        return self.ask("state.notice.text")

    def mark(self, first, *others):
        """Makes an entity of some words, by the mouse and the chooser."""
        self.drag(self.find(first), past=0.5)
        self.press("n")
        number = self.ask("Math.max(...state.annotation.entities.keys()) + 1")
        for words in others:
            self.drag(self.find(words))
            self.press("e")
            self.type(str(number))
            self.press("Enter")

    def select(self, words):
        self.drag(self.find(words))

    def button(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.settle()

    def output(self):
        """The first document of the output, once the editor has ended."""
        self.server.end()
        return json.loads((self.folder / "out.jsonl").read_text().splitlines()[0])
