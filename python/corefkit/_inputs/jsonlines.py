"""Hands documents to the native side as JSON, one on each line. It reads them as it would read a file."""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from .._errors import Place
from .._native import NativeInput
from .values import is_container, make_plain


def json_input(records: Iterable[Any], name: str) -> NativeInput:
    place = Place(name)
    convert = partial(_to_json_type, place=place)
    try:
        lines = [json.dumps(record, default=convert, skipkeys=True) + "\n" for record in records]
    except ValueError as error:
        raise place.refusal(f"it cannot be written as JSON: {error}", "leave out the field at fault") from error
    return NativeInput.from_bytes("".join(lines).encode(), name)


def _to_json_type(value: Any, place: Place) -> Any:
    """Stands in for a value that `json` does not know, such as an array, a set or a date."""
    value = make_plain(value, place)
    if isinstance(value, Mapping):
        return dict(value)
    if is_container(value):
        return list(value)
    if value is None or isinstance(value, int | float):
        return value
    return str(value)
