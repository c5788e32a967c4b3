"""Tells one document from a list of them, and one annotation from several."""

import os
import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from reprlib import repr as shown
from typing import Any

from .._errors import Place, misuse
from .mentions import is_list_of_mentions, is_padding
from .values import ENTITIES, NESTED_TYPES, SIMPLE_TYPES, Array, is_nested, is_pair, is_path, is_record, leaves, plain

Given = Sequence[tuple[str | None, Any]]
"""Inputs, each with its name if it has one."""

_EXTENSION = re.compile(r"\w\.[A-Za-z_]+$")

_NAME_FIELDS = {"doc_key", "document_id", "doc_id", "id", "name"}
_ENTITY_FIELDS = {
    *("clusters", "predicted_clusters", "predict_clusters", "span_clusters", "head_clusters", "word_clusters"),
    *("mention_clusters", "coref_chains", "clusters_token_offsets", "clusters_char_offsets", "mentions"),
}


class _Nesting(Enum):
    ONE = auto()
    SEVERAL = auto()
    ROWS = auto()
    """Lists of plain values: one document's entities, or several documents' labels."""
    EITHER = auto()
    """Lists that are empty, or whose tuples or frozensets could be mentions as well as entities."""


def entity_fields(options: Mapping[str, Any]) -> set[str]:
    """The fields of a dict from which its entities may be read."""
    return _ENTITY_FIELDS | {options[name] for name in ("field", "key_field", "response_field") if options.get(name)}


def named(inputs: Sequence[Any], options: Mapping[str, Any]) -> Given:
    """Several inputs, one list of their files, or one mapping from their names to them."""
    if len(inputs) == 1 and _are_files(inputs[0]):
        return [(None, file) for file in inputs[0]]
    if len(inputs) != 1 or not isinstance(inputs[0], Mapping):
        return [(None, value) for value in inputs]
    mapping = {str(name): value for name, value in inputs[0].items()}
    fields = [name for name in mapping if name in entity_fields(options) and not is_path(mapping[name])]
    if fields:
        mapping = {name: plain(value, Place(name)) for name, value in mapping.items()}
        if len(fields) == len(mapping) or not all(map(_is_annotation, mapping, mapping.values())):
            return [(None, mapping)]
    return list(mapping.items())


def _is_annotation(name: str, value: Any) -> bool:
    """Whether a mapping's value is more than a document's field, such as its id, its text or its words."""
    if is_path(value):
        return name not in _NAME_FIELDS and exists(value)
    return is_record(value) or (is_nested(value) and not isinstance(next(leaves(value), None), str))


def exists(path: Any) -> bool:
    """The path may be written `NAME=PATH`. Unlike `Path.exists`, this never raises."""
    return any(map(os.path.exists, (path, str(path).partition("=")[2])))


def _are_files(value: Any) -> bool:
    if not isinstance(value, list | tuple) or not value or not all(map(is_path, value)):
        return False
    distinct = set(value)
    if any(not isinstance(path, str) or _EXTENSION.search(path) for path in distinct):
        return True
    return len(distinct) == len(value) and all(map(exists, value))


def documents_of(values: Sequence[Any], places: Sequence[Place], is_update: bool) -> list[list[Any]]:
    """Each input's documents. One input often settles what another leaves open, and so does `Scorer.update`."""
    nestings = list(map(_nesting, values, places))
    if _Nesting.ROWS in nestings:
        tables = [value for value, nesting in zip(values, nestings, strict=True) if nesting is _Nesting.ROWS]
        settled = _nesting_of_rows(tables, places[nestings.index(_Nesting.ROWS)], is_update)
        nestings = [settled if nesting is _Nesting.ROWS else nesting for nesting in nestings]
    corpora = []
    for value, place, nesting in zip(values, places, nestings, strict=True):
        if nesting is _Nesting.ONE or (nesting is _Nesting.EITHER and (is_update or _Nesting.ONE in nestings)):
            corpora.append([value])
        elif is_update and not any(map(is_record, value)):
            remedy = "call `update` for each; a mention with gaps is a frozenset of spans, and any other name a tuple"
            raise misuse("these look like several documents", remedy)
        elif _Nesting.SEVERAL not in nestings and any(value):
            message = f"each item of {shown(value[0])} could be a mention of one document, or an entity of several"
            raise place.refusal(message, "put one document in a list, as [document], or write entities as lists")
        elif not isinstance(value, list | tuple):
            raise place.refusal("documents pair by position, and a set has no order", "give a list of documents")
        else:
            corpora.append(list(value))
    return corpora


def _nesting(value: Any, place: Place) -> _Nesting:
    if is_record(value):
        return _Nesting.ONE
    if not is_nested(value):
        remedy = "give a path and not an open file or its bytes, a column and not a table, or lists of entities"
        raise place.refusal(f"this {type(value).__name__} is not an annotation", remedy)
    if _are_files(value):
        raise misuse("a list of files is not one annotation", "give the folder that holds them")
    types = set(map(type, value))
    if not types <= SIMPLE_TYPES and any(map(is_record, value)):
        return _Nesting.SEVERAL
    if not types <= NESTED_TYPES:
        return _Nesting.ONE
    return _nesting_of_members([member for item in value for member in item], place)


def _nesting_of_members(members: list[Any], place: Place) -> _Nesting:
    """Members lie two lists deep: they are mentions in one document, and entities in several."""
    types = set(map(type, members))
    if not types:
        return _Nesting.EITHER
    if types.isdisjoint(NESTED_TYPES):
        return _Nesting.ROWS
    if not types <= NESTED_TYPES or all(map(is_pair, members)):
        return _Nesting.ONE
    if not types.isdisjoint({tuple, frozenset}) and any(map(is_pair, members)):
        return _Nesting.ONE
    if any(map(is_list_of_mentions, members)):
        return _Nesting.SEVERAL
    are_equally_long = len(set(map(len, members))) == 1
    if types == {Array} and are_equally_long:
        message = f"the array's innermost rows are like {shown(list(members[0]))}, and a span has 2 numbers"
        raise place.refusal(message, "give an array of entities × mentions × 2, or a batch of those")
    return _Nesting.EITHER if frozenset in types or (types == {tuple} and are_equally_long) else _Nesting.SEVERAL


def _nesting_of_rows(tables: Sequence[Any], place: Place, is_update: bool) -> _Nesting:
    """Labels repeat, and an entity never repeats a mention."""
    rows = [row for table in tables for row in table]
    has_repeats = any(map(_repeats, rows))
    if _is_other_table(rows, has_repeats):
        message = f"{shown(list(rows[0]))} could be one mention, or its row in a matrix, and not an entity or labels"
        raise place.refusal(message, f"{ENTITIES}; if these are labels, give a Scorer each document's in turn")
    if has_repeats and len(tables[0]) > 1 and not _repeats(leaves(tables[0])):
        message = "the first input repeats no value, as with names of mentions, but another does, as with labels"
        raise place.refusal(message, "name each mention once, or give a Scorer each document's labels in turn")
    if has_repeats:
        return _Nesting.SEVERAL
    are_equally_long = len({tuple(map(len, table)) for table in tables}) == 1
    is_batch_possible = are_equally_long and (not is_update or len(tables[0]) == 1)
    if is_batch_possible and any(type(row) is Array or any(map(is_padding, row)) for row in rows):
        message = f"{shown(list(rows[0]))} could be an entity's mentions, or a document's labels, all different"
        raise place.refusal(message, "give entities as lists without padding, or a Scorer each document's labels")
    return _Nesting.ONE


def _repeats(row: Any) -> bool:
    labels = [label for label in row if (type(label) is int and label >= 0) or type(label) is str]
    return len(set(labels)) < len(labels)


def _is_other_table(rows: Sequence[Any], has_repeats: bool) -> bool:
    """Whether each row may describe one mention: as (start, end), as (start, end, entity), or by flags."""
    width = len(rows[0])
    if any(len(row) != width for row in rows):
        return False
    types = set(map(type, rows))
    if width > 3 and types != {Array}:
        return False
    numbers = {number for row in rows for number in row if type(number) is int}
    # The labels of so few mentions are small numbers.
    has_offsets = (has_repeats or Array in types) and max(numbers, default=0) >= width
    if width in (2, 3) and (types == {tuple} or has_offsets):
        return True
    return types == {Array} and numbers == {0, 1} and len(rows) > 2
