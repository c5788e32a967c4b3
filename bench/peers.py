"""The other tools, each doing no more than corefkit does."""

import json
import sys
from collections import Counter
from pathlib import Path

from timing import Timed, call, process


def entities_of(path: Path) -> list[list[list[list[int]]]]:
    return [json.loads(line)["clusters"] for line in path.read_text().splitlines()]


def as_sets(entities: list[list[list[int]]]) -> dict[int, set[tuple[int, ...]]]:
    """The mentions of each entity, by its number."""
    return {number: set(map(tuple, entity)) for number, entity in enumerate(entities)}


def coval(folder: Path | None, key: Path, response: Path) -> Timed | None:
    if folder is None:
        return None
    return process(sys.executable, folder / "scorer.py", key, response, "muc", "bcub", "ceafe")


def scorer_pl(folder: Path | None, key: Path, response: Path) -> Timed | None:
    if folder is None:
        return None
    runs = [process("perl", folder / "scorer.pl", name, key, response, "none") for name in ("muc", "bcub", "ceafe")]
    return lambda: sum(run() for run in runs)


def corefud_scorer(folder: Path | None, key: Path, response: Path) -> Timed | None:
    if folder is None:
        return None
    return process(sys.executable, folder / "corefud-scorer.py", key, response)


def neleval(key: Path, response: Path) -> Timed | None:
    """MUC, B³ and CEAF-e on entities that are already in memory."""
    try:
        import numpy
        from neleval import coref_metrics
    except ImportError:
        return None
    numpy.int = int  # neleval uses an alias that NumPy has dropped
    documents = list(zip(entities_of(key), entities_of(response), strict=True))

    def score() -> None:
        for sides in documents:
            sets = [as_sets(side) for side in sides]
            for measure in (coref_metrics.muc, coref_metrics.b_cubed, coref_metrics.entity_ceaf):
                measure(*sets)

    return call(score)


def python_package(key: Path, response: Path, one_by_one: bool) -> Timed | None:
    """corefkit's own Python package, on the entities that neleval gets."""
    try:
        import corefkit
    except ImportError:
        return None
    keys = entities_of(key)
    responses = entities_of(response)

    def score_at_once() -> None:
        corefkit.score(keys, responses)

    def score_one_by_one() -> None:
        scorer = corefkit.Scorer()
        for document in zip(keys, responses, strict=True):
            scorer.update(*document)
        scorer.compute()

    return call(score_one_by_one if one_by_one else score_at_once)


def nltk_alpha(annotations: list[Path]) -> Timed | None:
    """Inclusive MASI alpha on the mentions that two or more marked, from entities that are already in memory."""
    try:
        from nltk.metrics import AnnotationTask, masi_distance
    except ImportError:
        return None
    first_documents = [as_sets(entities_of(path)[0]) for path in annotations]
    times_marked: Counter[tuple[int, ...]] = Counter()
    for entities in first_documents:
        for entity in entities.values():
            times_marked.update(entity)
    data = []
    for coder, entities in enumerate(first_documents):
        for entity in entities.values():
            chain = frozenset(mention for mention in entity if times_marked[mention] > 1)
            data += [(coder, mention, chain) for mention in chain]
    return call(lambda: AnnotationTask(data, masi_distance).alpha())


def json_loads(key: Path, response: Path) -> Timed:
    texts = [key.read_text(), response.read_text()]
    return call(lambda: [json.loads(text) for text in texts])
