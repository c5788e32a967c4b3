"""Documents that are lists of entities. Their mentions are spans, or names that are compared by their values."""

import copy
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from itertools import chain
from reprlib import repr as shown
from typing import Any

from .._errors import Place
from .values import ENTITIES, ID, Array, is_nested, is_pair, leaves

Entities = list[list[Any]]


class Kind(Enum):
    """What a list's mentions are, unless they are names. A name's kind is its type, or the types of its parts."""

    SPAN = "a span"
    GAPS = "a span with gaps"
    LABELS = "read as labels"


_WRITE_SPANS = "write each mention as its (first, last) words"


def is_padding(mention: Any) -> bool:
    """Whether it is -1 or -100, or a row of one negative number or of missing values."""
    if not isinstance(mention, (list, tuple)):
        return type(mention) is int and mention in (-1, -100)
    if len(mention) < 2:
        return False
    first = mention[0]
    return (first is None or (type(first) is int and first < 0)) and mention.count(first) == len(mention)


def is_list_of_mentions(value: Any) -> bool:
    if type(value) is tuple:
        return all(map(is_nested, value))
    return isinstance(value, list | set) and (not value or any(map(is_nested, value)))


def without_padding(document: Any, place: Place, is_exclusive: bool) -> Entities:
    """Each entity's mentions. Padding that could also be a mention is refused."""
    for part in document if is_nested(document) else [document]:
        if not is_nested(part):
            raise place.refusal(f"{shown(part)} is neither a document nor an entity", f"{ENTITIES}, or [] for none")
    if set(map(type, chain.from_iterable(document))) <= {str}:
        return list(document)
    entities = []
    for entity in document:
        mentions = [mention for mention in entity if not is_padding(mention)]
        if is_exclusive:
            # Such a span holds no word.
            mentions = [mention for mention in mentions if mention != (0, 0) and mention != [0, 0]]
        entities.append(mentions)
    is_array = any(type(entity) is Array for entity in document)
    lengths = {*map(len, document), *map(len, entities)}
    is_grid = len(lengths) == 1 and lengths != {1} and (is_array or len(entities) > 1)
    filler = _filler(entities, is_grid, is_array)
    if filler is not None:
        remedy = "pad with -1, as in pad_sequence(..., padding_value=-1); a mention comes once, and word 0 first"
        raise place.refusal(f"{filler} looks like padding, but could also be a mention", remedy, code="span")
    return entities


def _filler(entities: Entities, is_grid: bool, is_array: bool) -> tuple[int, ...] | None:
    """A row of one number that seems to fill the entities. `may_be_padded` in inputs.rs must hold wherever it does."""
    counts: Counter[tuple[int, ...]] = Counter()
    endings = set()
    for entity in entities:
        for position, mention in enumerate(entity, 1):
            if isinstance(mention, (list, tuple)) and len(mention) > 1 and _is_one_number(mention):
                counts[tuple(mention)] += 1
                if position == len(entity):
                    endings.add(tuple(mention))
    for row, count in counts.items():
        fills_rows = is_grid and row in endings
        if row[0] == 0 and count > 1 and (is_grid or row in endings):
            return row
        if row[0] == 0 and fills_rows and is_array:
            return row
        # In lists, a system may well have put one word in two entities.
        if fills_rows and count > (1 if is_array else 2):
            return row
    return None


def _is_one_number(row: Sequence[Any]) -> bool:
    return type(row[0]) is int and row.count(row[0]) == len(row)


def kinds(entities: Entities, place: Place) -> dict[Any, Any]:
    """The kinds of a document's mentions, each with an example. A mention that says no place is refused."""
    mentions = list(chain.from_iterable(entities))
    types = set(map(type, mentions))
    if types in ({str}, {int}):
        _check_ids(mentions, place)
        return {types.pop(): mentions[0]}
    examples: dict[Any, Any] = {}
    for mention in mentions:
        examples.setdefault(Kind.SPAN if is_pair(mention) else _kind(mention, place), mention)
    for kind, example in examples.items():
        if not isinstance(kind, Kind) and not _equals_its_copy(example):
            message = f"a {type(example).__name__} cannot name a mention, since it is not hashed by its value alone"
            raise place.refusal(message, f"{_WRITE_SPANS}, or use a frozen dataclass of ints and strings", code="span")
    return examples


def _check_ids(names: Sequence[Any], place: Place) -> None:
    seen = set()
    for name in names:
        if name < 0 if type(name) is int else not ID.fullmatch(name):
            message = f"{shown(name)} is no id, and a mention's words do not say where in the text it is"
            raise place.refusal(message, f"{_WRITE_SPANS}, or give it an id such as 7 or 'm7'")
        if name in seen:
            raise place.refusal(f"{shown(name)} is there twice, so it does not name one mention", _WRITE_SPANS)
        seen.add(name)


def _kind(mention: Any, place: Place) -> Any:
    if type(mention) is tuple and len(mention) > 1 and type(mention[0]) is str and type(mention[-1]) is int:
        # The usual name, such as ("story", 4, 5), needs none of the checks below.
        return tuple(map(type, mention))
    if type(mention) is frozenset and mention and all(map(is_pair, mention)):
        return Kind.GAPS
    if mention is None or isinstance(mention, bool | float | bytes):
        raise place.refusal(f"{shown(mention)} is not a mention", _WRITE_SPANS, code="span")
    if not is_nested(mention):
        return type(mention)
    if type(mention) is set or is_list_of_mentions(mention):
        remedy = f"{ENTITIES}; a mention with gaps is a frozenset of spans"
        raise place.refusal(f"{shown(mention)} is a list of mentions, where one mention should be", remedy)
    parts = list(leaves(mention))
    types = tuple(map(type, parts))
    if not any(type(part) is int or (type(part) is str and ID.fullmatch(part)) for part in parts):
        raise place.refusal(f"{shown(mention)} has no number or id, and could be a mention's words", _WRITE_SPANS)
    if type(mention) is frozenset:
        return frozenset(types)
    # A type, a score or an entity after the span would keep equal spans apart.
    if types[:2] == (int, int) and not (set(types) == {int} and parts[-2] <= parts[-1]):
        message = f"{shown(mention)} is no span, and no (sentence, start, end)"
        raise place.refusal(message, f"{_WRITE_SPANS}, or put a string first, as in ('story', 4, 5)", code="span")
    return types


def _equals_its_copy(mention: Any) -> bool:
    """Else equal mentions of two inputs would not match. A tensor does not, nor does an object that holds one."""
    name = tuple(mention) if isinstance(mention, list) else mention
    try:
        return copy.deepcopy(name) in {name}
    except Exception:  # Each library refuses copying in its own way.
        return False


def as_ids(entities: Entities, place: Place, ids: dict[Any, str]) -> dict[int, list[str]]:
    """The entities as scorch's JSON has them. Equal names get one of the `ids`, whichever input they are in."""
    clusters: dict[int, list[str]] = {}
    for number, entity in enumerate(entities):
        names = [tuple(mention) if isinstance(mention, list) else mention for mention in entity]
        try:
            clusters[number] = [ids.setdefault(name, f"{name!r} #{len(ids)}") for name in names]
        except TypeError:
            raise place.refusal(f"a mention in {shown(entity)} cannot be hashed", _WRITE_SPANS, code="span") from None
    return clusters


def as_words(entities: Entities, place: Place, is_exclusive: bool) -> Entities:
    """Makes mentions that may have gaps equal if their words are."""
    return [[_words(mention, place, is_exclusive) for mention in entity] for entity in entities]


def _words(mention: Any, place: Place, is_exclusive: bool) -> tuple[tuple[int, int], ...]:
    """Inclusive spans that are in order and do not touch."""
    spans = []
    for start, end in [mention] if is_pair(mention) else mention:
        if type(start) is not int or type(end) is not int or not 0 <= start <= end - is_exclusive:
            raise place.refusal(f"{(start, end)} is no span", _WRITE_SPANS, code="span")
        spans.append((start, end - is_exclusive))
    parts: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if parts and first <= parts[-1][1] + 1:
            parts[-1] = (parts[-1][0], max(last, parts[-1][1]))
        else:
            parts.append((first, last))
    return tuple(parts)
