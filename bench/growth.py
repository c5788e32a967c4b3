#!/usr/bin/env python3
"""Times every command, reader and writer on each shape of input, and prints a Markdown table.

A shape's cell holds the milliseconds at ten times the given size, and how many times as long that is as at that size.
"""

import argparse
import random
import re
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from exports import EXPORTS, export
from shapes import SHAPES
from timing import Timed, call, fastest, process
from workloads import write_jsonl

TINY = 250
WRITTEN = ("jsonl", "conll", "conllu", "webanno", "brat")
EXPORTED_SHAPES = ("usual", "book", "giant", "singletons")

# These formats repeat a mention for each of its words, which would take gigabytes.
TOO_LARGE = {("nested", "webanno"), ("nested", "brat")}


class Task(NamedTuple):
    title: str
    command: str
    inputs: list[Path]
    keywords: dict[str, str | Path]


class Measurement(NamedTuple):
    seconds: float
    bytes_read: int


Measurements = dict[str, Measurement]  # by the titles of the tasks
Column = dict[str, str]  # the cells of the table, by the same titles


def exported_formats(shape: str) -> list[str]:
    return list(EXPORTS) if shape in EXPORTED_SHAPES else []


def tasks(shape: str, folder: Path, scratch: Path) -> Iterator[Task]:
    files = sorted(folder.glob("??.jsonl"))
    key = files[:1]
    pair = files[:2]
    out = scratch / "out.jsonl"
    yield Task("`score`", "score", pair, {})
    yield Task("`--match overlap`", "score", pair, {"match": "overlap"})
    yield Task("`--html`", "score", pair, {"html": scratch / "out.html"})
    yield Task("`errors`", "errors", pair, {})
    yield Task("`compare`", "compare", files[:3], {})
    yield Task("`agree`", "agree", files, {})
    yield Task("`adjudicate`", "adjudicate", files, {"output": out})
    yield Task("`resolve`", "resolve", key, {"output": out, "language": "en"})
    yield Task("`resolve`, learned", "resolve", key, {"output": out, "method": "learned", "train": files[1]})
    for command in ("review", "audit", "check", "stats"):
        yield Task(f"`{command}`", command, key, {})
    for name in WRITTEN:
        if (shape, name) in TOO_LARGE:
            continue
        yield Task(f"{name}, write", "convert", key, {"output": scratch / name, "to": name})
        yield Task(f"{name}, read", "check", [scratch / name], {})
    for name in exported_formats(shape):
        yield Task(f"{name}, read", "check", [folder / name], {"format": name} if name == "crac" else {})


def command_line(task: Task) -> list[str | Path]:
    arguments: list[str | Path] = [task.command, *task.inputs]
    for name, value in task.keywords.items():
        arguments += [f"--{name}", value]
    return arguments


def timed(task: Task, options: argparse.Namespace) -> Timed:
    if options.python:
        import corefkit

        warnings.simplefilter("ignore")
        return call(partial(getattr(corefkit, task.command), *task.inputs, **task.keywords))
    return process(options.corefkit, *command_line(task))


def generated(shape: str, mentions: int, seed: int, parent: Path) -> Path:
    """The folder of a shape's inputs. They are written unless an earlier run has kept them."""
    folder = parent / f"{shape}-{mentions}-{seed}"
    if not folder.exists():
        folder.mkdir(parents=True)
        annotations = SHAPES[shape](mentions, random.Random(seed))
        for number, documents in enumerate(annotations):
            write_jsonl(folder / f"{number:02}.jsonl", documents)
        for name in exported_formats(shape):
            export(folder / name, name, annotations[0])
    return folder


def total_bytes(paths: list[Path]) -> int:
    """The size of files, and of all that is in folders."""
    total = 0
    for path in paths:
        total += sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())
    return total


def measure(shape: str, mentions: int, options: argparse.Namespace, parent: Path) -> Measurements:
    folder = generated(shape, mentions, options.seed, parent)
    scratch = Path(tempfile.mkdtemp(dir=parent))
    measurements = {}
    for task in tasks(shape, folder, scratch):
        if re.search(options.only, task.title):
            measurements[task.title] = Measurement(fastest(timed(task, options)), total_bytes(task.inputs))
    shutil.rmtree(scratch)
    return measurements


def per_byte_column(measurements: Measurements) -> Column:
    """How many times as long as `score` each task takes for a byte."""
    rates = {title: seconds / bytes_read for title, (seconds, bytes_read) in measurements.items()}
    return {title: f"{rate / rates['`score`']:.1f}×" for title, rate in rates.items()}


def growth_column(small: Measurements, large: Measurements) -> Column:
    column = {}
    for title, measurement in large.items():
        growth = measurement.seconds / small[title].seconds
        column[title] = f"{1000 * measurement.seconds:,.0f} ({growth:.0f}×)"
    return column


def measure_columns(options: argparse.Namespace, parent: Path) -> dict[str, Column]:
    tiny = measure("usual", TINY, options, parent)
    columns = {"tiny": {title: f"{1000 * measurement.seconds:.1f}" for title, measurement in tiny.items()}}
    for shape in options.shapes:
        small = measure(shape, options.mentions, options, parent)
        large = measure(shape, 10 * options.mentions, options, parent)
        if shape == "usual" and "`score`" in large:
            columns["per byte"] = per_byte_column(large)
        columns[shape] = growth_column(small, large)
    return columns


def print_table(columns: dict[str, Column]) -> None:
    print(f"| | {' | '.join(columns)} |\n|:--|{'--:|' * len(columns)}")
    for title in columns["tiny"]:
        print(f"| {title} | {' | '.join(column.get(title, '') for column in columns.values())} |")


def add_shared_options(parser: argparse.ArgumentParser) -> None:
    """Those that versions.py has too."""
    parser.add_argument("--corefkit", type=Path, default=Path(__file__).parent.parent / "target/release/corefkit")
    parser.add_argument("--only", default="", help="a pattern for the rows; a reader needs its writer's row too")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder in which the inputs stay, for the next run or a profiler")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--python", action="store_true", help="call the installed package instead")
    parser.add_argument("--mentions", type=int, default=30_000, help="of the key, at the smaller size")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    add_shared_options(parser)
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        columns = measure_columns(options, options.keep or Path(scratch))
    print_table(columns)


if __name__ == "__main__":
    main()
