"""Tells one document from a list of documents.

What lies two lists deep decides. In one document it is a mention, and in a list of documents it is an entity:

    [[(0, 0), (4, 5)]]          (0, 0) is a mention                    one document
    [[[(0, 0), (4, 5)]]]        [(0, 0), (4, 5)] is an entity          several
    [[0, 1], [2, 3]]            0 is a mention's name, or a label      `id_rows` decides
    [[("a", 1), ("b", 2)]]      ("a", 1) could be either               another input decides, or it is refused

Rows of plain values are never spans: they are documents of labels if a row repeats an id, and else entities of names.
So `[[0, 1], [4, 5]]` is one document with four numbered mentions. `id_rows` refuses the rows that leave a doubt.
"""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import chain
from reprlib import repr as short_repr
from typing import Any

from .._errors import Place, usage_error
from .id_rows import are_documents_of_labels
from .paths import is_list_of_files
from .values import CONTAINER_TYPES, SIMPLE_TYPES, Array, is_container, is_record, looks_like_entity, looks_like_span


class _Nesting(Enum):
    ONE_DOCUMENT = auto()
    SEVERAL_DOCUMENTS = auto()
    ROWS_OF_IDS = auto()
    """Lists of plain values: one document's entities, or several documents' labels."""
    AMBIGUOUS = auto()
    """Lists that are empty, or whose tuples or frozensets could be mentions as well as entities."""


def split_into_documents(values: Sequence[Any], places: Sequence[Place], is_update: bool) -> list[list[Any]]:
    """The documents of each plain value. An ambiguous one is read like the others. Rows of ids are not."""
    nestings = [_find_nesting(value, place) for value, place in zip(values, places, strict=True)]
    if _Nesting.ROWS_OF_IDS in nestings:
        nestings = _settle_rows_of_ids(nestings, values, places, is_update)
    corpora = []
    for value, place, nesting in zip(values, places, nestings, strict=True):
        settled = _settle_ambiguous(value, place, nestings, is_update) if nesting is _Nesting.AMBIGUOUS else nesting
        if settled is _Nesting.ONE_DOCUMENT:
            corpora.append([value])
        else:
            corpora.append(_several_documents(value, place, is_update))
    return corpora


def _settle_ambiguous(value: Any, place: Place, nestings: Sequence[_Nesting], is_update: bool) -> _Nesting:
    """Decides by the `nestings` of all inputs."""
    if is_update or _Nesting.ONE_DOCUMENT in nestings:
        return _Nesting.ONE_DOCUMENT
    if _Nesting.SEVERAL_DOCUMENTS in nestings:
        return _Nesting.SEVERAL_DOCUMENTS
    # No input settles the doubt. That is harmless only if all its lists are empty.
    for part in value:
        if part:
            message = f"each item of {short_repr(part)} could be a mention of one document, or an entity of several"
            raise place.refusal(message, "put one document in a list, as [document], or write entities as lists")
    return _Nesting.SEVERAL_DOCUMENTS


def _several_documents(value: Any, place: Place, is_update: bool) -> list[Any]:
    if is_update and not any(map(is_record, value)):
        remedy = "call `update` for each; a mention with gaps is a frozenset of spans, and any other name a tuple"
        raise usage_error("these look like several documents", remedy)
    if not isinstance(value, list | tuple):
        raise place.refusal("documents pair by position, and a set has no order", "give a list of documents")
    return list(value)


def _settle_rows_of_ids(
    nestings: Sequence[_Nesting], values: Sequence[Any], places: Sequence[Place], is_update: bool
) -> list[_Nesting]:
    """Decides for all inputs that are rows of ids together, since they must be read alike. No other input counts."""
    tables = [value for value, nesting in zip(values, nestings, strict=True) if nesting is _Nesting.ROWS_OF_IDS]
    first_place = places[nestings.index(_Nesting.ROWS_OF_IDS)]
    are_labels = are_documents_of_labels(tables, first_place, is_update)
    settled = _Nesting.SEVERAL_DOCUMENTS if are_labels else _Nesting.ONE_DOCUMENT
    return [settled if nesting is _Nesting.ROWS_OF_IDS else nesting for nesting in nestings]


def _find_nesting(value: Any, place: Place) -> _Nesting:
    """What one input shows by itself."""
    if is_record(value):
        return _Nesting.ONE_DOCUMENT
    if not is_container(value):
        remedy = "give a path and not an open file or its bytes, a column and not a table, or lists of entities"
        raise place.refusal(f"this {type(value).__name__} is not an annotation", remedy)
    if is_list_of_files(value):
        raise usage_error("a list of files is not one annotation", "give the folder that holds them")
    types = set(map(type, value))
    # Numbers and strings are no records, and asking `is_record` of each of many labels would be slow.
    if not types <= SIMPLE_TYPES and any(map(is_record, value)):
        return _Nesting.SEVERAL_DOCUMENTS
    if not types <= CONTAINER_TYPES:
        # These are labels, or a mixture that a later step refuses.
        return _Nesting.ONE_DOCUMENT
    return _nesting_from_members(list(chain.from_iterable(value)), place)


def _nesting_from_members(members: list[Any], place: Place) -> _Nesting:
    """Members lie two lists deep: they are mentions in one document, and entities in several."""
    types = set(map(type, members))
    if not types:
        # [] or [[], []]
        return _Nesting.AMBIGUOUS
    if types.isdisjoint(CONTAINER_TYPES):
        # [[0, 1], [2, 3]]
        return _Nesting.ROWS_OF_IDS
    if _must_be_mentions(members, types):
        # [[(0, 0), (4, 5)]]
        return _Nesting.ONE_DOCUMENT
    if any(map(looks_like_entity, members)):
        # [[[(0, 0), (4, 5)]]]
        return _Nesting.SEVERAL_DOCUMENTS
    # Each is an entity of names, or else one mention: a frozenset with gaps, or a name such as ("story", 4, 5).
    are_equally_long = len(set(map(len, members))) == 1
    if types == {Array} and are_equally_long:
        # numpy.array([[[0, 0, 1], [4, 5, 1]]])
        message = f"the array's innermost rows are like {short_repr(list(members[0]))}, and a span has 2 numbers"
        raise place.refusal(message, "give an array of entities × mentions × 2, or a batch of those")
    if frozenset in types or (types == {tuple} and are_equally_long):
        # [[frozenset({(0, 0), (4, 5)})]] or [[("a", 1), ("b", 2)]]
        return _Nesting.AMBIGUOUS
    # [[["m1", "m3"], ["m2"]]]
    return _Nesting.SEVERAL_DOCUMENTS


def _must_be_mentions(members: list[Any], types: set[type]) -> bool:
    if not types <= CONTAINER_TYPES:
        # In [[(0, 0), None]], None cannot be an entity, which is always a container.
        return True
    if tuple in types or frozenset in types:
        # In [[(0, 0), frozenset({(2, 2), (5, 6)})]], one span is enough.
        return any(map(looks_like_span, members))
    # [[[0, 0], [4, 5]]] has spans. But in [[[1, 2], [3, 4, 5]]], [1, 2] is an entity of two numbered mentions.
    return all(map(looks_like_span, members))
