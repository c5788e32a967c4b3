#!/usr/bin/env python3
"""Times this build of corefkit beside another, on the tasks of growth.py, and prints a Markdown table.

A cell holds this build's time over the other's, so below 1 is faster.
"""

import argparse
import re
import tempfile
from pathlib import Path

from growth import TINY, Column, Task, add_shared_options, command_line, generated, print_table, tasks
from shapes import SHAPES
from timing import process, race


def ratio(task: Task, baseline_task: Task, options: argparse.Namespace) -> float:
    seconds, baseline_seconds = race(
        process(options.corefkit, *command_line(task)), process(options.baseline, *command_line(baseline_task))
    )
    return seconds / baseline_seconds


def measure_column(shape: str, mentions: int, options: argparse.Namespace, parent: Path) -> Column:
    folder = generated(shape, mentions, options.seed, parent)
    column = {}
    # Each build reads back what it has written itself.
    with tempfile.TemporaryDirectory(dir=parent) as scratch, tempfile.TemporaryDirectory(dir=parent) as other_scratch:
        our_tasks = tasks(shape, folder, Path(scratch))
        baseline_tasks = tasks(shape, folder, Path(other_scratch))
        for task, baseline_task in zip(our_tasks, baseline_tasks, strict=True):
            if re.search(options.only, task.title):
                column[task.title] = f"{ratio(task, baseline_task, options):.2f}"
    return column


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("baseline", type=Path, help="the other build")
    parser.add_argument("--mentions", type=int, default=30_000, help="of the key")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=["usual", "book"])
    add_shared_options(parser)
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        parent = options.keep or Path(scratch)
        columns = {"tiny": measure_column("usual", TINY, options, parent)}
        for shape in options.shapes:
            columns[shape] = measure_column(shape, options.mentions, options, parent)
    print_table(columns)


if __name__ == "__main__":
    main()
