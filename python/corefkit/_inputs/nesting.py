"""Decides whether each input is one document or a list of documents.

Most inputs show it by their depth. The others are judged together, since one side often settles the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from .._errors import Place, UsageError, misuse
from .padding import is_padding_value
from .strings import are_files
from .values import ENTITIES, Array, hashable, is_nested, is_pair, is_record, shown, starts_with_span


class Nesting(Enum):
    ONE = auto()
    """One document, whatever the other inputs are."""
    SEVERAL = auto()
    EMPTY = auto()
    """`[]` or `[[], []]`: documents without entities, or entities without mentions."""
    ROWS = auto()
    """Lists of plain values: one document's entities, or several documents' labels."""
    GROUPS = auto()
    """Lists of tuples or frozensets: one document's mentions, or several documents' entities."""


@dataclass(frozen=True)
class Held:
    """An input in memory, as plain values."""

    place: Place
    value: Any


def documents_of(inputs: Sequence[Held], is_update: bool) -> list[list[Any]]:
    """Each input's documents. `Scorer.update` takes one document, which settles some cases."""
    nestings = [_nesting(held) for held in inputs]
    rows = [held for held, nesting in zip(inputs, nestings, strict=True) if nesting is Nesting.ROWS]
    are_rows_labels = _are_labels(rows, is_update)
    if _are_pairs_of_numbered_mentions(inputs, nestings):
        nestings = [Nesting.SEVERAL] * len(inputs)
    for at, nesting in enumerate(nestings):
        if nesting is Nesting.ROWS:
            nestings[at] = Nesting.SEVERAL if are_rows_labels else Nesting.ONE
    corpora = []
    for held, nesting in zip(inputs, nestings, strict=True):
        is_one = _is_one(held, nesting, nestings, is_update)
        corpora.append([held.value] if is_one else _listed_documents(held, is_update))
    return corpora


def _is_one(held: Held, nesting: Nesting, nestings: Sequence[Nesting], is_update: bool) -> bool:
    if nesting in (Nesting.ONE, Nesting.SEVERAL):
        return nesting is Nesting.ONE
    if is_update or Nesting.ONE in nestings:
        return True
    if nesting is Nesting.GROUPS and Nesting.SEVERAL not in nestings:
        example = next(member for item in held.value for member in item)
        message = f"{shown(example)} could be a mention of one document, or an entity of one of several"
        raise held.place.refusal(message, "put one document in a list, as [document], or write entities as lists")
    return False


def _listed_documents(held: Held, is_update: bool) -> list[Any]:
    if is_update and not any(map(is_record, held.value)):
        raise several_documents()
    if isinstance(held.value, set | frozenset):
        raise held.place.refusal("documents pair by position, and a set has no order", "give a list of documents")
    return list(held.value)


def several_documents() -> UsageError:
    remedy = "call `update` for each; a mention with gaps is a frozenset of spans, and any other name a tuple"
    return misuse("these look like several documents", remedy)


def _nesting(held: Held) -> Nesting:
    value = held.value
    if is_record(value):
        return Nesting.ONE
    if not is_nested(value):
        raise held.place.refusal(f"{shown(value)} is not an annotation", ENTITIES)
    if are_files(value):
        raise misuse("a list of files is not one annotation", "give the folder that holds them")
    if any(map(is_record, value)):
        return Nesting.SEVERAL
    if value and not any(map(is_nested, value)):
        return Nesting.ONE
    for item in value:
        if not is_nested(item):
            message = f"{shown(item)} stands among lists, and is neither a document nor an entity"
            raise held.place.refusal(message, f"{ENTITIES}; give [] for a document without entities")
    members = [member for item in value for member in item]
    return _nesting_of_members(members, held.place)


def _nesting_of_members(members: list[Any], place: Place) -> Nesting:
    """Members lie two levels deep: they are mentions in one document, and entities in several."""
    if not members:
        return Nesting.EMPTY
    if not any(map(is_nested, members)):
        return Nesting.ROWS
    if all(map(is_pair, members)) or not all(map(is_nested, members)):
        return Nesting.ONE
    if any(isinstance(member, tuple) and is_pair(member) for member in members):
        return Nesting.ONE
    if any(map(_holds_mentions, members)):
        return Nesting.SEVERAL
    if any(isinstance(member, frozenset | range) for member in members):
        return Nesting.ONE if any(map(is_pair, members)) else Nesting.GROUPS
    widths = {len(member) for member in members}
    if len(widths) == 1 and all(isinstance(member, Array) for member in members):
        message = f"the array's innermost rows have the length {widths.pop()}, and a span has 2"
        raise place.refusal(message, "give an array of entities × mentions × 2, or a batch of those")
    if all(isinstance(member, tuple) or _is_quoted_pair(member) for member in members):
        part_types = {type(part) for member in members for part in member}
        if len(widths) == 1 or len(part_types) > 1:
            return Nesting.GROUPS
    return Nesting.SEVERAL


def _holds_mentions(member: Any) -> bool:
    if isinstance(member, tuple):
        return all(map(is_pair, member))
    return isinstance(member, list | set) and (not member or any(map(is_nested, member)))


def _is_quoted_pair(member: Any) -> bool:
    return len(member) == 2 and all(isinstance(part, str) and part.isdigit() for part in member)


def _are_pairs_of_numbered_mentions(inputs: Sequence[Held], nestings: Sequence[Nesting]) -> bool:
    """Whether what looks like one document of spans is several, whose entities all have two mentions.

    `[[[1, 2], [3, 4]]]` is that beside `[[[1, 2, 3], [4]]]`. Beside `[[[1, 2], [3]]]` it may as well be spans, and the
    other side broken, so that is refused.
    """
    pairs = []
    others = []
    for held, nesting in zip(inputs, nestings, strict=True):
        if nesting is Nesting.ONE and _holds_members(held.value, only_pairs=True):
            pairs.append(held)
        elif nesting is Nesting.SEVERAL and _holds_members(held.value, only_pairs=False):
            others.append(held)
        elif nesting is not Nesting.EMPTY:
            return False
    if not pairs or not others:
        return False
    mentions = _innermost(pairs[0])
    for held in others:
        if _innermost(held) != mentions:
            example = next(member for item in held.value for member in item if not is_pair(member))
            message = f"{shown(example)} is no span, and {pairs[0].place.name} has only spans"
            remedy = "write each mention as (first, last); if these are entities, write every side's entities as sets"
            raise held.place.refusal(message, remedy, code="span")
    return True


def _holds_members(value: Any, only_pairs: bool) -> bool:
    """Whether it is lists of lists of plain values."""
    if not is_nested(value) or not all(map(is_nested, value)):
        return False
    for item in value:
        for member in item:
            if not is_nested(member) or any(map(is_nested, member)) or (only_pairs and not is_pair(member)):
                return False
    return True


def _innermost(held: Held) -> list[list[str]]:
    return [sorted(repr(part) for member in item for part in member) for item in held.value]


def _are_labels(inputs: Sequence[Held], is_update: bool) -> bool:
    """Whether rows of plain values are documents' labels. Labels repeat, and an entity never repeats a mention."""
    if not inputs:
        return False
    has_repeats = any(_repeats(row, held.place) for held in inputs for row in held.value)
    _refuse_table_of_mentions(inputs, has_repeats)
    if all(_is_matrix_of_flags(held.value) for held in inputs):
        message = "this looks like a matrix of links or of one-hot rows, and not like documents' labels"
        raise inputs[0].place.refusal(message, "give each mention its entity's number, as argmax does")
    if has_repeats:
        return True
    first = inputs[0]
    are_equally_long = len({tuple(map(len, held.value)) for held in inputs}) == 1
    are_like_labels = any(_is_like_labels(row) for held in inputs for row in held.value)
    is_one_document = is_update and len(first.value) > 1
    if are_equally_long and are_like_labels and not is_one_document:
        message = f"{shown(first.value[0])} could be an entity's mentions, or a document's labels, all different"
        remedy = "give entities as lists without padding, or give a Scorer each document's labels in turn"
        raise first.place.refusal(message, remedy)
    return False


def _repeats(row: Any, place: Place) -> bool:
    values = [hashable(value, place) for value in row if value is not None and not is_padding_value(value)]
    return len(set(values)) < len(values)


def _is_like_labels(row: Any) -> bool:
    return isinstance(row, Array) or any(value is None or is_padding_value(value) for value in row)


def _refuse_table_of_mentions(inputs: Sequence[Held], has_repeats: bool) -> None:
    """A row for each mention, such as (start, end) or (start, end, entity), is neither entities nor labels."""
    rows = [row for held in inputs for row in held.value]
    widths = {len(row) for row in rows}
    if len(widths) > 1 or not all(isinstance(row, list | tuple) for row in rows):
        return
    width = widths.pop()
    are_spans = all(map(starts_with_span, rows))
    if all(isinstance(row, tuple) for row in rows) and width in (2, 3):
        is_table = True
    elif width == 2:
        is_table = are_spans and (has_repeats or isinstance(rows[0], Array))
    elif width == 3 and are_spans:
        # The labels of three mentions are seldom above 2.
        has_offsets = any(row[1] > 2 for row in rows)
        is_table = (has_offsets and has_repeats) or any(type(row[2]) is not int for row in rows if row[2] is not None)
    else:
        is_table = False
    if is_table:
        raise inputs[0].place.refusal(f"{shown(rows[0])} looks like one mention, where an entity should be", ENTITIES)


def _is_matrix_of_flags(rows: Any) -> bool:
    """An array of 0 and 1 that says which mentions corefer, or which entity each is in."""
    if not isinstance(rows, Array) or len(rows) < 3 or not all(isinstance(row, Array) for row in rows):
        return False
    if not all(value in (0, 1) for row in rows for value in row):
        return False
    return all(len(row) == len(rows) for row in rows) or all(sum(row) == 1 for row in rows)
