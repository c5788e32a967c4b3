import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def examples():
    return ROOT / "examples"


@pytest.fixture
def command():
    """The JSON that the installed command prints."""

    def run(*arguments):
        words = [Path(sys.executable).with_name("corefkit"), *map(str, arguments), "--json"]
        return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)

    return run


@pytest.fixture
def corpora():
    """A key and a response of twelve documents."""
    rng = random.Random(1)

    def document():
        entities = [[] for _ in range(8)]
        for word in rng.sample(range(40), 30):
            rng.choice(entities).append((word, word + word % 2))
        return entities

    return [document() for _ in range(12)], [document() for _ in range(12)]
