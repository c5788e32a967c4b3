"""The arguments of a function that takes several annotations."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any

from .._errors import Place
from .strings import are_files, exists, first_that_is_no_label, names_file
from .values import array_content, is_nested, is_path, is_record

Given = Sequence[tuple[str | None, Any]]
"""Inputs, each with its name if it has one."""

_DIALECT_FIELDS = {
    *("clusters", "predicted_clusters", "predict_clusters", "span_clusters", "head_clusters", "word_clusters"),
    *("mention_clusters", "coref_chains", "clusters_token_offsets", "clusters_char_offsets", "mentions", "links"),
    *("doc_key", "document_id", "doc_id", "id", "name"),
    *("cased_words", "sentences", "document", "tokens", "words", "text"),
}

_DOCUMENT_DEPTH = 3
"""Entities, mentions, offsets."""


class _Value(Enum):
    """What a value of a mapping could be."""

    ANNOTATION = auto()
    """Only a whole annotation: a list of documents."""
    SPANS = auto()
    """A document of spans, or a document's field with its entities."""
    LISTS = auto()
    """Labels or named mentions, or a field such as `sentences`."""
    EITHER = auto()
    """A path, dicts or an empty list, which say nothing."""
    FIELD = auto()
    """Only a document's field: a number, a text, words, or nothing."""


def named(inputs: Sequence[Any], options: Mapping[str, Any]) -> Given:
    """Several inputs, one list of their files, or one mapping from their names to them."""
    if len(inputs) == 1 and are_files(inputs[0]):
        inputs = inputs[0]
    if len(inputs) == 1 and isinstance(inputs[0], Mapping) and not _is_document(inputs[0], options):
        return [(str(name), value) for name, value in inputs[0].items()]
    return [(None, value) for value in inputs]


def _is_document(mapping: Mapping[Any, Any], options: Mapping[str, Any]) -> bool:
    """A document has values that are no annotations, or that are unlike each other."""
    chosen_fields = {options.get("field"), options.get("response_field")} - {None}
    known_fields = [name for name in mapping if name in _DIALECT_FIELDS or name in chosen_fields]
    if not known_fields:
        # If one system's value is wrong, the error should name that system.
        return False
    values = {_judge(value, Place(str(name))) for name, value in mapping.items()}
    if _Value.FIELD in values or {_Value.SPANS, _Value.LISTS} <= values:
        return True
    if _Value.ANNOTATION in values or all(map(is_path, mapping.values())):
        return False
    # {"clusters": entities} has just the shape of one system with one document.
    return len(known_fields) == len(mapping) or not chosen_fields.isdisjoint(mapping)


def _judge(value: Any, place: Place) -> _Value:
    if is_path(value):
        return _Value.EITHER if names_file(value) or exists(value) else _Value.FIELD
    if isinstance(value, Mapping):
        has_lists = any(not (item is None or isinstance(item, str | int | float)) for item in value.values())
        return _Value.EITHER if has_lists else _Value.FIELD
    depth, leaf = next(_leaves(value, place), (None, None))
    if depth is None:
        return _Value.EITHER
    if leaf is None or isinstance(leaf, str | int | float):
        if depth == 0 or (depth == 1 and isinstance(leaf, str) and first_that_is_no_label([leaf]) is not None):
            return _Value.FIELD
    elif depth == 0:
        return _Value.EITHER
    if is_record(leaf):
        return _Value.EITHER
    if depth < _DOCUMENT_DEPTH or isinstance(leaf, str):
        return _Value.LISTS
    return _Value.SPANS if depth == _DOCUMENT_DEPTH else _Value.ANNOTATION


def _leaves(value: Any, place: Place, depth: int = 0) -> Iterator[tuple[int, Any]]:
    """The values inside lists, with their depths. Iterators are not opened."""
    value = array_content(value, place)
    if is_nested(value) and depth <= _DOCUMENT_DEPTH:
        for item in value:
            yield from _leaves(item, place, depth + 1)
    else:
        yield depth, value
