#!/usr/bin/env python3
"""Measures the editor in Chromium: the `effort` of annotating, and the `delay` from a key to its paint,
also in `adjudicating`.

It needs Playwright, and `chromium` on the PATH.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import editor_delay
import editor_effort
from browsing import Editor, Record, Server
from playwright.sync_api import Browser, sync_playwright


def read(command: Path, path: Path) -> list[Record]:
    """The documents of any input, with their words and entities alone."""
    lines = subprocess.run([command, "convert", path, "-o", "-"], stdout=subprocess.PIPE, text=True, check=True).stdout
    records = [json.loads(line) for line in lines.split("\n") if line.startswith("{")]
    return [{name: record[name] for name in ("doc_key", "sentences", "clusters")} for record in records]


@contextmanager
def editor_on(command: Path, browser: Browser, write_inputs: Callable[[Path], list[Path]]) -> Iterator[Editor]:
    """A new editor on the inputs that `write_inputs` makes in a folder."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(command, [*write_inputs(Path(folder)), "-o", Path(folder) / "out.jsonl"])
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        try:
            yield Editor(page, server.address)
        finally:
            page.close()
            server.end()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["effort", "delay", "adjudicating"])
    parser.add_argument("annotation", type=Path, help="an annotated corpus, with words and without zeros")
    parser.add_argument("--documents", type=int, default=10, help="for effort: how many to annotate (default: 10)")
    parser.add_argument("--corefkit", type=Path, default=Path("target/release/corefkit"))
    arguments = parser.parse_args()
    command = arguments.corefkit.resolve()
    records = read(command, arguments.annotation)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        if arguments.measure == "effort":
            editor_effort.report(records[: arguments.documents], lambda write: editor_on(command, browser, write))
        else:
            is_adjudicating = arguments.measure == "adjudicating"
            editor_delay.report(records, lambda write: editor_on(command, browser, write), is_adjudicating)


if __name__ == "__main__":
    main()
