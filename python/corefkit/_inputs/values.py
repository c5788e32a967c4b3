"""Turns arrays, tensors and iterators into plain values, without importing their libraries.

`numpy.array([[0.0, 1.0], [nan, nan]])` becomes `[[0, 1], [None, None]]`. The later steps then meet only built-in
containers, and can tell them by their exact type. That is much faster than `isinstance`: for example,
`SIMPLE_TYPES.issuperset(map(type, items))` tests a whole list without running any Python code for each item.
"""

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .._errors import Place

Entities = list[list[Any]]
"""One document: the mentions of each entity."""

GIVE_ENTITIES = "give a list of entities, each a list of (first, last) words, such as [[(0, 0), (4, 5)], [(2, 2)]]"
"""The remedy for most wrong shapes."""

WRITE_SPANS = "write each mention as its (first, last) words"
"""The remedy for most wrong mentions."""

STRING_ID = re.compile(r"(?!O$|[BI]-)([A-Za-z]|(?=.*\d)\w[\w.:#/@%+-]*)")
"""A letter, or one word with a digit. Other strings could be a text's words, and `O` and `B-1` are tags."""


class Array(list[Any]):
    """A list that was an array or a tensor. Arrays are padded, and lists seldom are."""


SIMPLE_TYPES = {int, str, type(None)}
CONTAINER_TYPES = {list, Array, tuple, set, frozenset}
_OFFSET_TYPES = {int, float, type(None)}


def is_spacy_doc(value: Any) -> bool:
    return hasattr(value, "spans") and hasattr(value, "vocab")


def is_record(value: Any) -> bool:
    """Whether it is a document with named parts: a dict or a spaCy Doc."""
    return isinstance(value, Mapping) or is_spacy_doc(value)


def is_container(value: Any) -> bool:
    return type(value) in CONTAINER_TYPES


def looks_like_span(value: Any) -> bool:
    """Whether it is two numbers. It may still be broken, or padding."""
    return isinstance(value, (list, tuple)) and len(value) == 2 and _OFFSET_TYPES.issuperset(map(type, value))


def looks_like_entity(value: Any) -> bool:
    """Whether it holds mentions, as `[(0, 0)]` and `[]` do. The tuple `("story", (4, 5))` is one mention's name."""
    if type(value) is tuple:
        return all(map(is_container, value))
    if isinstance(value, list | set):
        return not value or any(map(is_container, value))
    return False


def leaves(value: Any) -> Iterator[Any]:
    """The values inside containers, however deep."""
    if is_container(value):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def make_plain(value: Any, place: Place) -> Any:
    """The value with built-in containers, `int` for whole numbers and `None` for NaN. Dicts and objects stay."""
    try:
        return _plain_value(value, place)
    except RecursionError:
        raise place.refusal("it is nested too deeply, or holds itself", GIVE_ENTITIES) from None


def _plain_value(value: Any, place: Place) -> Any:
    # The commonest types come first, and are handled without a further call: this runs for each mention.
    if isinstance(value, (list, tuple)):
        is_plain_already = type(value) in CONTAINER_TYPES and SIMPLE_TYPES.issuperset(map(type, value))
        if is_plain_already:
            return value
        items = _plain_items(value, place)
        if isinstance(value, tuple):
            return tuple(items)
        return Array(items) if type(value) is Array else items
    if isinstance(value, float):
        if value != value:  # Only NaN differs from itself.
            return None
        return int(value) if value.is_integer() else float(value)
    if isinstance(value, set | frozenset):
        return _plain_set(value, place)
    if isinstance(value, str):
        # This gives an exact `str` with the same characters, even if a subclass has its own `__str__`.
        return str.__str__(value)
    if isinstance(value, range):
        return tuple(value)
    # Iterating would give a file's lines, a table's headings or a Doc's tokens.
    if hasattr(value, "read") or hasattr(value, "columns") or is_record(value):
        return value
    # These would pass for a number, or a list of numbers.
    if isinstance(value, bool | bytearray | memoryview):
        return value
    if type(value).__name__ == "NAType":  # pandas.NA
        return None
    if isinstance(value, Iterator):
        return _plain_items(_read_iterator(value, place), place)
    return _plain_object(value, place)


def _plain_items(items: Iterable[Any], place: Place) -> list[Any]:
    return [item if type(item) in SIMPLE_TYPES else _plain_value(item, place) for item in items]


def _plain_set(value: set[Any] | frozenset[Any], place: Place) -> set[Any] | frozenset[Any]:
    # A tensor in a set has become a list, which cannot be hashed.
    items = [tuple(item) if isinstance(item, list) else item for item in _plain_items(value, place)]
    try:
        return set(items) if isinstance(value, set) else frozenset(items)
    except TypeError:
        raise place.refusal("a set holds lists of lists, and has no order to pair them by", GIVE_ENTITIES) from None


def _read_iterator(iterator: Iterator[Any], place: Place) -> list[Any]:
    """An iterator that is used up would score as an empty annotation. Only a generator can show that it is new."""
    is_new = inspect.isgenerator(iterator) and inspect.getgeneratorstate(iterator) == inspect.GEN_CREATED
    items = list(iterator)
    if not items and not is_new:
        message = f"a {type(iterator).__name__} object gives nothing, and may have been read before"
        raise place.refusal(message, "make a list of it where it is created, with list(...)")
    return items


def _plain_object(value: Any, place: Place) -> Any:
    """Opens an array, a number or a collection of any library. Any other object stays."""
    has_items = isinstance(value, Iterable) or (hasattr(value, "__getitem__") and hasattr(value, "__len__"))
    hash_method: Any = type(value).__hash__
    # An object that is hashed by its value may be a mention's name, even if it has items.
    is_hashed_by_value = hash_method not in (None, object.__hash__)
    try:
        if hasattr(value, "tolist"):
            content = _mark_as_array(value.tolist())
        elif hasattr(value, "__array__"):
            content = _mark_as_array(value.__array__().tolist())
        elif hasattr(value, "__index__"):
            content = int(value)
        elif has_items and not is_hashed_by_value:
            content = list(value)
        else:
            return value
    except (LookupError, RuntimeError, TypeError, ValueError) as error:
        message = f"a {type(value).__name__} cannot be read: {error}"
        raise place.refusal(message, "give lists, or a dense array that holds its data") from error
    return content if type(content) in SIMPLE_TYPES else _plain_value(content, place)


def _mark_as_array(content: Any) -> Any:
    """Makes an `Array` of each level of what `tolist` gave."""
    if type(content) is not list:
        return content
    has_rows = len(content) > 0 and type(content[0]) is list
    return Array(map(_mark_as_array, content)) if has_rows else Array(content)
