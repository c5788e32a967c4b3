"""Annotations that are paths. A string is always one, as "dev.conll", "gold=dev.conll" or "-"."""

import os
import re
from reprlib import repr as short_repr
from typing import Any

from .._errors import Place
from .._native import NativeInput

_EXTENSION = re.compile(r"\w\.[A-Za-z_]+$")

_LONG_PATH = 200
"""A message shortens a path of this many characters. It is probably a file's content."""


def is_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def exists(path: Any) -> bool:
    """The path may be written `NAME=PATH`. Unlike `Path.exists`, this never raises."""
    _name, _, path_after_name = str(path).partition("=")
    return os.path.exists(path) or os.path.exists(path_after_name)  # noqa: PTH110


def is_list_of_files(value: Any) -> bool:
    """Tells `["a.conll", "b.conll"]` from labels such as `["a", "a", "b"]`, even if folders have those names."""
    if not isinstance(value, list | tuple) or not value or not all(map(is_path, value)):
        return False
    distinct = set(value)
    for path in distinct:
        if not isinstance(path, str) or _EXTENSION.search(path):
            return True
    return len(distinct) == len(value) and all(map(exists, value))


def path_input(path: Any, name: str | None, may_be_missing: bool) -> NativeInput:
    if not isinstance(os.fspath(path), str):
        raise Place(short_repr(path)).refusal("a path of bytes is not read", "give the path as a str")
    try:
        os.fsencode(path)
    except UnicodeEncodeError as error:
        message = f"no file's name can hold {error.object[error.start]!a}"
        raise Place(short_repr(os.fspath(path))).refusal(message, "correct the path", code="io") from None
    # The native side reports other missing paths. A string needs its own remedy, as it may not be meant as a path.
    if isinstance(path, str) and not (may_be_missing or path == "-" or exists(path)):
        place = Place(path if len(path) < _LONG_PATH else short_repr(path))
        remedy = "a string is always a path; parse a model's answer or a file's content first, as json.loads does"
        raise place.refusal("there is no such file", remedy, code="io")
    return NativeInput.from_path(path, name)
