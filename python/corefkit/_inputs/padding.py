"""Padding: what fills a batch's short rows, and is no mention."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from .._errors import Place
from .values import Array

IGNORED = -100
"""PyTorch's label for a position that does not count."""

NOISE_OR_PADDING = -1
"""Padding for some, and for scikit-learn a mention that is in no cluster."""


def is_padding_value(value: Any) -> bool:
    return type(value) is int and value in (IGNORED, NOISE_OR_PADDING)


def is_padding(mention: Any) -> bool:
    """Whether it is a row of one negative number, such as (-1, -1), or of missing values."""
    if not isinstance(mention, (list, tuple)) or len(mention) < 2:
        return False
    first = mention[0]
    if first is not None and not (type(first) is int and first < 0):
        return False
    return all(type(part) is type(first) and part == first for part in mention)


def without_padding(entities: Sequence[Any], place: Place, is_exclusive: bool) -> list[list[Any]]:
    """Each entity's mentions. Padding that could also be a mention is refused."""
    kept = []
    for entity in entities:
        mentions = [mention for mention in entity if not is_padding(mention)]
        if is_exclusive:
            # Such a span holds no word.
            mentions = [mention for mention in mentions if mention != (0, 0) and mention != [0, 0]]
        kept.append(mentions)
    filler = _filler(entities, kept)
    if filler is not None:
        message = f"{filler} looks like padding, but could also be a mention"
        remedy = "pad with -1, as in pad_sequence(..., padding_value=-1); if it is a mention, give it once, first"
        raise place.refusal(message, f"{remedy} in its entity", code="span")
    return kept


def _filler(entities: Sequence[Any], kept: Sequence[list[Any]]) -> tuple[int, ...] | None:
    """A valid span that seems to fill the entities. `into_certain` in inputs.rs must doubt all that this finds."""
    rows = [[_offsets(mention) for mention in entity] for entity in kept]
    is_array = any(isinstance(entity, Array) for entity in entities)
    lengths = {len(entity) for entity in entities}
    is_grid = len(lengths) == 1 and (is_array or len(entities) > 1)
    is_full_array = is_array and is_grid and {len(row) for row in rows} == lengths
    for zeros in ((0, 0), (0, 0, 0)):
        if _do_zeros_fill(zeros, rows, is_grid, is_full_array):
            return zeros
    # Another number, such as the text's length, shows by ending several entities.
    endings: Counter[tuple[int, ...]] = Counter()
    for row in rows:
        if len(row) > 1 and row[-1] and (is_full_array or row[-1] == row[-2]):
            endings[row[-1]] += 1
            if endings[row[-1]] > 1 or (is_full_array and row[-1] == row[-2] and any(row[-1])):
                return row[-1]
    return None


def _do_zeros_fill(zeros: tuple[int, ...], rows: list[list[Any]], is_grid: bool, is_full_array: bool) -> bool:
    """(0, 0) is also the first word, which may be repeated or in two entities by mistake, as any span may."""
    holders = [row for row in rows if zeros in row]
    if not holders:
        return False
    count = sum(row.count(zeros) for row in holders)
    opens_its_entities = all(row[0] == zeros and len(row) > 1 and row[1] != zeros for row in holders)
    if len(holders) == 1 and opens_its_entities:
        # It is a mention of this entity, whatever its repeats are.
        return False
    if count == 1:
        return is_full_array and len(holders[0]) > 1 and holders[0][-1] == zeros
    if any(row[-2:] == [zeros, zeros] for row in holders) or (count > 2 and len(holders) > 1):
        return True
    return is_grid and not opens_its_entities


def _offsets(mention: Any) -> tuple[int, ...] | None:
    if isinstance(mention, (list, tuple)) and all(type(part) is int for part in mention):
        return tuple(mention)
    return None
