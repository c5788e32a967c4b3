"""Decides what a table is: a list of rows that hold numbers or strings.

Labels repeat within a row, and an entity never repeats a mention:

    [[0, 1], [2, 3, 4]]         one document, with two entities of numbered mentions
    [[0, 0, 1], [0, 1, 1, 1]]   two documents, with a label for each mention
    [(0, 0), (4, 5)]            refused: probably the spans of one entity
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from reprlib import repr as short_repr
from typing import Any

from .._errors import Place
from .padding import is_padding
from .values import GIVE_ENTITIES, Array, leaves


def are_documents_of_labels(tables: Sequence[Any], place: Place, is_update: bool) -> bool:
    """Whether each row is a document's labels, and not an entity. There is a table for each input."""
    rows = list(chain.from_iterable(tables))
    has_repeats = any(map(_repeats_an_id, rows))
    if _could_each_be_one_mention(rows, has_repeats):
        first_row = short_repr(list(rows[0]))
        message = f"{first_row} could be one mention, or its row in a matrix, and not an entity or labels"
        raise place.refusal(message, f"{GIVE_ENTITIES}; if these are labels, call Scorer.update for each document")
    if has_repeats:
        # A response that names a mention twice by mistake must not turn the key's entities into labels.
        first_table = tables[0]
        if len(first_table) > 1 and not _repeats_an_id(leaves(first_table)):
            message = "the first input looks like entities, but another repeats a value, as cluster labels do"
            raise place.refusal(message, "name each mention once; for labels, call Scorer.update for each document")
        return True
    if _could_be_batch_of_labels(tables, rows, is_update):
        message = f"{short_repr(list(rows[0]))} could be an entity's mentions, or a document's labels, all different"
        raise place.refusal(
            message, "give entities as lists without padding; for labels, call Scorer.update for each document"
        )
    return False


def _repeats_an_id(values: Iterable[Any]) -> bool:
    """Negative numbers and None do not count, since padding repeats anywhere."""
    ids = [value for value in values if (type(value) is int and value >= 0) or type(value) is str]
    return len(set(ids)) < len(ids)


def _could_each_be_one_mention(rows: Sequence[Any], has_repeats: bool) -> bool:
    """Whether each row may describe one mention: as (start, end), as (start, end, entity), or by flags."""
    width = len(rows[0])
    if any(len(row) != width for row in rows):
        return False
    row_types = set(map(type, rows))
    are_arrays = row_types == {Array}
    if width > 3 and not are_arrays:
        return False
    numbers = {value for value in chain.from_iterable(rows) if type(value) is int}
    if width in (2, 3):
        if row_types == {tuple}:
            return True
        # The labels of so few mentions would be smaller numbers. Lists without repeats are entities all the same.
        has_offsets = max(numbers, default=0) >= width
        if has_offsets and (has_repeats or Array in row_types):
            return True
    # A matrix of flags, which says of each two mentions whether they corefer.
    return are_arrays and numbers == {0, 1} and len(rows) > 2


def _could_be_batch_of_labels(tables: Sequence[Any], rows: Sequence[Any], is_update: bool) -> bool:
    """Labels repeat nothing if every mention is a singleton. They are suspected in arrays, and beside padding."""
    shapes = {tuple(map(len, table)) for table in tables}
    if len(shapes) > 1:
        # All inputs would have a label for each mention of each document.
        return False
    if is_update and len(tables[0]) != 1:
        # An update is one document.
        return False
    return any(type(row) is Array or any(map(is_padding, row)) for row in rows)
