"""Turns arrays, tensors and iterators into plain values, without importing their libraries."""

import inspect
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .._errors import Place

ENTITIES = "give a list of entities, each a list of (first, last) words, such as [[(0, 0), (4, 5)], [(2, 2)]]"
"""The remedy for most wrong shapes."""

ID = re.compile(r"(?!O$|[BI]-)([A-Za-z]|(?=.*\d)\w[\w.:#/@%+-]*)")
"""A letter, or one word with a digit. Other strings could be a text's words, and `O` and `B-1` are tags."""


class Array(list[Any]):
    """A list that was an array or a tensor. Arrays are padded, and lists seldom are."""


SIMPLE_TYPES = {int, str, type(None)}
NESTED_TYPES = {list, Array, tuple, set, frozenset}
_OFFSET_TYPES = {int, float, type(None)}


def is_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def is_doc(value: Any) -> bool:
    return hasattr(value, "spans") and hasattr(value, "vocab")


def is_record(value: Any) -> bool:
    return isinstance(value, Mapping) or is_doc(value)


def is_nested(value: Any) -> bool:
    return type(value) in NESTED_TYPES


def is_pair(value: Any) -> bool:
    """Whether it is written as a span is. It may still be broken, or padding."""
    return isinstance(value, (list, tuple)) and len(value) == 2 and _OFFSET_TYPES.issuperset(map(type, value))


def leaves(value: Any) -> Iterator[Any]:
    """The values inside lists, however deep."""
    if is_nested(value):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def plain(value: Any, place: Place) -> Any:
    """The value with built-in containers, `int` for whole numbers and `None` for NaN. Dicts and objects stay."""
    try:
        return _plain(value, place)
    except RecursionError:
        raise place.refusal("it is nested too deeply, or holds itself", ENTITIES) from None


def _plain(value: Any, place: Place) -> Any:
    if isinstance(value, (list, tuple)):
        if type(value) in NESTED_TYPES and SIMPLE_TYPES.issuperset(map(type, value)):
            return value
        items = _plain_items(value, place)
        if isinstance(value, tuple):
            return tuple(items)
        return Array(items) if type(value) is Array else items
    if isinstance(value, float):
        if value != value:
            return None
        return int(value) if value.is_integer() else float(value)
    if isinstance(value, set | frozenset):
        items = [tuple(item) if isinstance(item, list) else item for item in _plain_items(value, place)]
        try:
            return set(items) if isinstance(value, set) else frozenset(items)
        except TypeError:
            raise place.refusal("a set holds lists of lists, and has no order to pair them by", ENTITIES) from None
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, range):
        return tuple(value)
    # Iterating would give a file's lines, a table's headings or a Doc's tokens.
    if hasattr(value, "read") or hasattr(value, "columns") or is_record(value):
        return value
    if isinstance(value, bool | bytearray | memoryview):
        return value
    if type(value).__name__ == "NAType":
        return None
    if isinstance(value, Iterator):
        return _plain_items(_read_once(value, place), place)
    return _plain_object(value, place)


def _plain_items(items: Iterable[Any], place: Place) -> list[Any]:
    return [item if type(item) in SIMPLE_TYPES else _plain(item, place) for item in items]


def _read_once(iterator: Iterator[Any], place: Place) -> list[Any]:
    is_unused = inspect.isgenerator(iterator) and inspect.getgeneratorstate(iterator) == inspect.GEN_CREATED
    items = list(iterator)
    if not items and not is_unused:
        message = f"a {type(iterator).__name__} object gives nothing, and may have been read before"
        raise place.refusal(message, "make a list of it where it is created, with list(...)")
    return items


def _plain_object(value: Any, place: Place) -> Any:
    has_items = isinstance(value, Iterable) or (hasattr(value, "__getitem__") and hasattr(value, "__len__"))
    hashing: Any = type(value).__hash__
    try:
        if hasattr(value, "tolist"):
            content = _marked(value.tolist())
        elif hasattr(value, "__array__"):
            content = _marked(value.__array__().tolist())
        elif hasattr(value, "__index__"):
            content = int(value)
        elif has_items and hashing in (None, object.__hash__):
            content = list(value)
        else:
            # An object that is hashed by its value may be a mention, even if it has items.
            return value
    except (LookupError, RuntimeError, TypeError, ValueError) as error:
        message = f"a {type(value).__name__} cannot be read: {error}"
        raise place.refusal(message, "give lists, or a dense array that holds its data") from error
    return content if type(content) in SIMPLE_TYPES else _plain(content, place)


def _marked(content: Any) -> Any:
    if type(content) is not list:
        return content
    return Array(map(_marked, content) if content and type(content[0]) is list else content)
