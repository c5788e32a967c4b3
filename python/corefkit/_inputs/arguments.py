"""Tells one annotation from several, for the functions that take any number.

agree(a, b)                                  two annotations
agree(["a.conll", "b.conll"])                two, as a list of files
agree({"ann": a, "bo": b})                   two, by name
stats({"doc_key": "x", "clusters": [...]})   one: this dict is a document
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from .._errors import Place
from .paths import exists, is_list_of_files, is_path
from .values import is_container, is_record, leaves, make_plain

_DOCUMENT_NAME_FIELDS = {"doc_key", "document_id", "doc_id", "id", "name"}

_ENTITY_FIELDS = {
    "clusters",
    "predicted_clusters",
    "predict_clusters",
    "span_clusters",
    "head_clusters",
    "word_clusters",
    "mention_clusters",
    "coref_chains",
    "clusters_token_offsets",
    "clusters_char_offsets",
    "mentions",
}


class _HasList(Protocol):
    def tolist(self) -> Any: ...


Annotation = str | os.PathLike[str] | Iterable[Any] | _HasList
"""A path, a list of documents, or one document."""


class Role(Enum):
    KEY = auto()
    RESPONSE = auto()


class Argument(NamedTuple):
    """One annotation of a call."""

    name: str | None
    """What messages call it: its role, the name that the user gave it, or None."""
    value: Any
    role: Role | None = None
    """Only the parameters `key` and `response` have one. A system or an annotator has none, whatever its name."""

    @classmethod
    def key(cls, value: Any) -> "Argument":
        return cls("key", value, Role.KEY)

    @classmethod
    def response(cls, value: Any) -> "Argument":
        return cls("response", value, Role.RESPONSE)


def entity_fields(options: Mapping[str, Any]) -> set[str]:
    """The fields of a dict from which its entities may be read: the usual ones, and those that options name."""
    named_fields = {options[name] for name in ("field", "key_field", "response_field") if options.get(name)}
    return _ENTITY_FIELDS | named_fields


def unpack_annotations(values: Sequence[Any], options: Mapping[str, Any]) -> list[Argument]:
    """The annotations in a function's positional arguments."""
    if len(values) == 1:
        [value] = values
        if is_list_of_files(value):
            return [Argument(None, file) for file in value]
        if isinstance(value, Mapping):
            return _unpack_mapping(value, options)
    return [Argument(None, value) for value in values]


def _unpack_mapping(mapping: Mapping[Any, Any], options: Mapping[str, Any]) -> list[Argument]:
    """A mapping holds annotations by name, unless it is one document.

    A field such as `clusters` does not settle that, since a system may be called so. It is a document if it has
    nothing but such fields, or else something that is no annotation.
    """
    by_name = {str(name): value for name, value in mapping.items()}
    known_fields = entity_fields(options)
    fields = [name for name, value in by_name.items() if name in known_fields and not is_path(value)]
    if fields:
        by_name = {name: make_plain(value, Place(name)) for name, value in by_name.items()}
        has_only_entity_fields = len(fields) == len(by_name)
        if has_only_entity_fields or not all(_is_annotation(name, value) for name, value in by_name.items()):
            return [Argument(None, by_name)]
    return [Argument(name, value) for name, value in by_name.items()]


def _is_annotation(name: str, value: Any) -> bool:
    """Whether a mapping's value is more than a document's field, such as its id, its text or its words."""
    if is_path(value):
        return name not in _DOCUMENT_NAME_FIELDS and exists(value)
    if is_record(value):
        return True
    if not is_container(value):
        return False
    holds_words = isinstance(next(leaves(value), None), str)
    return not holds_words
