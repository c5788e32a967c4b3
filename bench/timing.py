"""Times contenders side by side."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

Timed = Callable[[], float]  # does the work once, and gives its seconds

ROUNDS = 5
SECONDS_PER_TURN = 0.3

# A child's peak memory starts from its parent's, so a fresh, small interpreter is the parent.
PRINT_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def process(*command: str | Path) -> Timed:
    """A whole process, from its start to its exit."""
    words = [str(word) for word in command]
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]

    def run() -> float:
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawnp(words[0], words, os.environ, file_actions=quiet), 0)
        seconds = time.perf_counter() - start
        if status:
            sys.exit(f"failed: {' '.join(words)}")
        return seconds

    return run


def call(work: Callable[[], object]) -> Timed:
    """A call in this process."""

    def run() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return run


def race(*contenders: Timed) -> list[float]:
    """Each one's median time. They take turns, so that all meet the same noise; a first run warms up."""
    times: list[list[float]] = [[] for _ in contenders]
    for contender in contenders:
        contender()
    for _ in range(ROUNDS):
        for contender, seconds in zip(contenders, times, strict=True):
            end = time.perf_counter() + SECONDS_PER_TURN
            while time.perf_counter() < end:
                seconds.append(contender())
    return [statistics.median(seconds) for seconds in times]


def fastest(work: Timed) -> float:
    """The least time of several runs. A virtual machine is slow to give out memory that has lain idle."""
    seconds = [work(), work()]
    while sum(seconds) < SECONDS_PER_TURN or (len(seconds) < 4 and sum(seconds) < 4):
        seconds.append(work())
    return min(seconds)


def peak_megabytes(*command: str | Path) -> float:
    """The most memory that a process holds."""
    words = [sys.executable, "-c", PRINT_PEAK_MEMORY, *map(str, command)]
    peak = int(subprocess.run(words, capture_output=True, text=True, check=True).stdout)
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return peak * bytes_per_unit / 1e6
