"""Drops the padding from a document's entities, and refuses padding that could also be a mention.

[[(1, 1), (4, 5), (7, 7)], [(2, 2), (-1, -1), (-1, -1)]]    (-1, -1) is no span, so it is dropped
[[(1, 1), (4, 5), (7, 7)], [(2, 2), (0, 0), (0, 0)]]        (0, 0) is also the first word, so this is refused
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from reprlib import repr as short_repr
from typing import Any

from .._errors import Place
from .values import GIVE_ENTITIES, Array, Entities, is_container, looks_like_span

_PADDING_NUMBERS = (-1, -100)


def is_padding(mention: Any) -> bool:
    """Whether it is -1 or -100, or a row of one negative number or of missing values."""
    if not isinstance(mention, (list, tuple)):
        return type(mention) is int and mention in _PADDING_NUMBERS
    if len(mention) < 2:
        return False
    first = mention[0]
    is_no_offset = first is None or (type(first) is int and first < 0)
    return is_no_offset and _repeats_its_first(mention)


def without_padding(document: Any, place: Place, is_exclusive: bool) -> Entities:
    """Each entity's mentions."""
    _check_holds_entities(document, place)
    mention_types = set(map(type, chain.from_iterable(document)))
    if mention_types <= {str}:
        # Strings are never padding, so they need not be looked at one by one.
        return list(document)
    entities = []
    for entity in document:
        mentions = [mention for mention in entity if not is_padding(mention)]
        if is_exclusive:
            # Such a span holds no word.
            mentions = [mention for mention in mentions if not _is_pair_of_zeros(mention)]
        entities.append(mentions)
    suspect = _suspected_padding(entities, _find_layout(document, entities))
    if suspect is not None:
        remedy = (
            "pad with -1, as in pad_sequence(..., padding_value=-1); "
            "if it is a real mention, list it only once, and put (0, 0) first in its entity"
        )
        raise place.refusal(f"{suspect} looks like padding, but could also be a mention", remedy, code="span")
    return entities


def _check_holds_entities(document: Any, place: Place) -> None:
    parts = document if is_container(document) else [document]
    for part in parts:
        if not is_container(part):
            message = f"{short_repr(part)} is neither a document nor an entity"
            raise place.refusal(message, f"{GIVE_ENTITIES}, or [] for none")


@dataclass
class _Layout:
    """How much a document looks as if it had been padded."""

    is_array: bool
    """Some entity was an array."""
    is_grid: bool
    """Its entities are equally long, and no known padding explains that."""


def _find_layout(document: Any, unpadded: Entities) -> _Layout:
    is_array = any(type(entity) is Array for entity in document)
    lengths = set(map(len, document)) | set(map(len, unpadded))
    # Singletons are equally long without any padding, and so is a lone list.
    is_grid = len(lengths) == 1 and lengths != {1} and (is_array or len(unpadded) > 1)
    return _Layout(is_array=is_array, is_grid=is_grid)


def _suspected_padding(entities: Entities, layout: _Layout) -> tuple[int, ...] | None:
    """A mention such as (0, 0) or (512, 512) that seems only to fill up the entities.

    The fast path must not accept what is refused here: `may_be_padded` in span_lists.rs holds wherever this finds one.
    """
    counts: Counter[tuple[int, ...]] = Counter()
    last_mentions = set()
    for entity in entities:
        for position, mention in enumerate(entity, 1):
            if isinstance(mention, (list, tuple)) and len(mention) > 1 and _repeats_one_number(mention):
                counts[tuple(mention)] += 1
                if position == len(entity):
                    last_mentions.add(tuple(mention))
    for mention, count in counts.items():
        ends_an_entity = mention in last_mentions
        ends_a_row = layout.is_grid and ends_an_entity
        is_zeros = mention[0] == 0
        # Zero is the usual padding, and the real first word would come once, at the start of its entity.
        if is_zeros and count > 1 and (layout.is_grid or ends_an_entity):
            return mention
        if ends_a_row and layout.is_array and (is_zeros or count > 1):
            return mention
        # In lists, a system may well have put one word in two entities.
        if ends_a_row and count > 2:
            return mention
    return None


def _repeats_one_number(mention: Sequence[Any]) -> bool:
    return type(mention[0]) is int and _repeats_its_first(mention)


def _repeats_its_first(mention: Sequence[Any]) -> bool:
    """Types are compared first, since comparing a number with a value such as a DataFrame raises."""
    return len(set(map(type, mention))) == 1 and mention.count(mention[0]) == len(mention)


def _is_pair_of_zeros(mention: Any) -> bool:
    return looks_like_span(mention) and mention[0] == 0 and mention[1] == 0
