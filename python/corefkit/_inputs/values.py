"""Turns arrays, tensors and iterators into plain Python values, without importing their libraries."""

import inspect
import itertools
import os
import reprlib
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from numbers import Number
from typing import Any

from .._errors import Place

ENTITIES = "give a list of entities, each a list of (first, last) words, such as [[(0, 0), (4, 5)], [(2, 2)]]"
"""The remedy for most wrong shapes."""

_DEEPEST = 32
"""Deeper than any annotation. It stops a list that holds itself."""

_LONGEST = 10_000_000
"""The most mentions that a document may have. It stops an endless iterator."""

_FINISHED = {int, str, bool, range, type(None)}


class Array(list[Any]):
    """A list that was an array or a tensor. Arrays are padded, and lists seldom are."""


def shown(value: Any) -> str:
    return reprlib.repr(list(value) if isinstance(value, Array) else value)


def is_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def is_doc(value: Any) -> bool:
    return hasattr(value, "spans") and hasattr(value, "vocab")


def is_part_of_doc(value: Any) -> bool:
    """Whether it is a spaCy Span or Token."""
    return hasattr(value, "doc") and (hasattr(value, "start_char") or hasattr(value, "idx"))


def is_record(value: Any) -> bool:
    return isinstance(value, Mapping) or is_doc(value)


def is_nested(value: Any) -> bool:
    return isinstance(value, (list, tuple, set, frozenset, range))


def is_number(value: Any) -> bool:
    return type(value) is int or type(value) is float


def is_pair(value: Any) -> bool:
    """Whether it is written as a span is. It may still be broken, or padding."""
    if not isinstance(value, (list, tuple)) or len(value) != 2:
        return False
    start, end = value
    return (start is None or is_number(start)) and (end is None or is_number(end))


def starts_with_span(value: Sequence[Any]) -> bool:
    return len(value) >= 2 and type(value[0]) is int and type(value[1]) is int and 0 <= value[0] <= value[1]


def hashes_by_identity(value: Any) -> bool:
    if type(value).__eq__ is object.__eq__:  # type: ignore[comparison-overlap]
        return not (value is None or isinstance(value, Enum | type))
    try:
        return hash(value) in (id(value), object.__hash__(value))
    except TypeError:
        return False


def array_content(value: Any, place: Place) -> Any:
    """The lists or the number that an array holds. Any other value is given back."""
    try:
        if hasattr(value, "tolist"):
            return value.tolist()
        if hasattr(value, "as_py"):
            return value.as_py()
        if hasattr(value, "__array__") and not hasattr(value, "columns"):
            return value.__array__().tolist()
    except (RuntimeError, TypeError, ValueError) as error:
        message = f"the numbers of a {type(value).__name__} cannot be read: {error}"
        raise place.refusal(message, "give a dense array or tensor that holds its data, or lists") from error
    return value


class Converter:
    """Converts the inputs of one call.

    The result holds lists, tuples, sets, frozensets, ranges, dicts, strings and numbers. A whole number is an `int`,
    and a missing value is `None`. Other objects, which may be mentions or spaCy Docs, are left as they are.
    """

    def __init__(self) -> None:
        # Inputs may share an iterator. Each is kept with its items, so that no other object gets its id.
        self._consumed: dict[int, tuple[Iterator[Any], list[Any]]] = {}

    def plain(self, value: Any, place: Place, depth: int = 0) -> Any:
        if type(value) in _FINISHED:
            return value
        if depth > _DEEPEST:
            raise place.refusal("it is nested too deeply, or holds itself", ENTITIES)
        if isinstance(value, list):
            return self._items(value, place, depth)
        if isinstance(value, tuple):
            return tuple(self._items(value, place, depth))
        if isinstance(value, float):
            return _plain_float(value)
        if isinstance(value, set | frozenset):
            return self._set(value, place, depth)
        if isinstance(value, Mapping):
            return {field: self.plain(item, place, depth + 1) for field, item in value.items()}
        if isinstance(value, str):
            return str.__str__(value)
        if is_doc(value) or is_part_of_doc(value):
            return value
        return self._object(value, place, depth)

    def _items(self, items: Sequence[Any], place: Place, depth: int) -> list[Any]:
        return [item if type(item) in _FINISHED else self.plain(item, place, depth + 1) for item in items]

    def _set(self, value: set[Any] | frozenset[Any], place: Place, depth: int) -> set[Any] | frozenset[Any]:
        items = [hashable(item, place) for item in self._items(list(value), place, depth)]
        return set(items) if isinstance(value, set) else frozenset(items)

    def _object(self, value: Any, place: Place, depth: int) -> Any:
        kind = type(value).__name__
        if isinstance(value, Iterable) and hasattr(value, "read"):
            raise place.refusal("an open file is not an annotation", "give the file's path")
        if isinstance(value, bytes | bytearray | memoryview) and depth == 0:
            raise place.refusal("bytes are not an annotation", "give a path as a str, or parse the bytes into lists")
        if hasattr(value, "columns"):
            remedy = "give one column, such as table['clusters'], or the rows as a list of dicts"
            raise place.refusal(f"a {kind} is not an annotation", remedy)
        if kind in ("NAType", "NaTType"):
            return None
        content = array_content(value, place)
        if type(content) is not type(value):
            return self._array(content, place, depth)
        if hasattr(value, "__index__"):
            return int(value.__index__())
        if isinstance(value, Number) and hasattr(value, "__float__") and not isinstance(value, complex):
            return _plain_float(float(value))
        if isinstance(value, Iterator):
            return self._iterator(value, place, depth)
        if _is_collection(value):
            return self._items(list(value), place, depth)
        return value

    def _array(self, content: Any, place: Place, depth: int) -> Any:
        if type(content) is not list or depth > _DEEPEST:
            return self.plain(content, place, depth + 1)
        return Array([item if type(item) in _FINISHED else self._array(item, place, depth + 1) for item in content])

    def _iterator(self, iterator: Iterator[Any], place: Place, depth: int) -> list[Any]:
        if id(iterator) in self._consumed:
            return self._consumed[id(iterator)][1]
        is_unused = inspect.isgenerator(iterator) and inspect.getgeneratorstate(iterator) == inspect.GEN_CREATED
        items = list(itertools.islice(iterator, _LONGEST + 1))
        kind = type(iterator).__name__
        if len(items) > _LONGEST:
            raise place.refusal(f"a {kind} object gives more than {_LONGEST:,} items", ENTITIES, code="limit")
        if not items and not is_unused:
            message = f"a {kind} object gives nothing, and may have been read before"
            raise place.refusal(message, "make a list of it where it is created, with list(...)")
        items = self._items(items, place, depth)
        self._consumed[id(iterator)] = (iterator, items)
        return items


def hashable(value: Any, place: Place) -> Any:
    """The value with tuples for its lists."""
    if isinstance(value, (list, tuple)):
        return tuple(hashable(part, place) for part in value)
    try:
        hash(value)
    except TypeError:
        message = f"{shown(value)} is not a span, and a {type(value).__name__} cannot name a mention"
        raise place.refusal(message, "write each mention as (first, last)") from None
    return value


def _plain_float(value: float) -> int | float | None:
    if value != value:
        return None
    return int(value) if value.is_integer() else float(value)


def _is_collection(value: Any) -> bool:
    """An object that is hashed by its value may be a mention, even if it has parts."""
    if isinstance(value, bytes | Enum | type):
        return False
    has_items = isinstance(value, Iterable) or (hasattr(value, "__getitem__") and hasattr(value, "__len__"))
    return has_items and (not isinstance(value, Hashable) or hashes_by_identity(value))
