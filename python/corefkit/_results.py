"""Results: the command's JSON with attributes, and its tables.

`{"metrics": {"muc": {"f1": 0.5}}}` is read as `result.metrics.muc.f1`, or for short as `result.muc.f1`.
The native side leaves a large field as the bytes of its JSON, which are loaded when it is first asked for.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from ._native import Page


def _with_attributes(value: Any) -> Any:
    """The value with `Fields` in place of its dicts."""
    if isinstance(value, dict):
        return Fields(value)
    if isinstance(value, list):
        return [_with_attributes(item) for item in value]
    return value


def _measure_names(fields: Mapping[str, Any]) -> Iterable[str]:
    return fields.get("metrics") or ()


class Fields:
    """A part of a result. Its fields are attributes, and can be looked up with `[]` too."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def _load(self, name: str) -> Any:
        """A large field is the bytes of its JSON until it is asked for."""
        if isinstance(self._fields[name], bytes):
            self._fields[name] = json.loads(self._fields[name])
        return self._fields[name]

    def __getitem__(self, name: str) -> Any:
        # Wrapping a list again for each `result.errors[n]` would make a loop over it quadratic.
        wrapped = self.__dict__.setdefault("_wrapped", {})
        if name not in wrapped:
            wrapped[name] = _with_attributes(self._load(name))
        return wrapped[name]

    def __getattr__(self, name: str) -> Any:
        # Unpickling asks for attributes before there are any fields.
        fields = self.__dict__.get("_fields", {})
        if name in fields:
            return self[name]
        if name in _measure_names(fields):
            return self["metrics"][name]
        known_names = ", ".join([*_measure_names(fields), *fields])
        raise AttributeError(f"no field {name!r}; there are {known_names}")

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields, *_measure_names(self._fields)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fields) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        return f"Fields({self._fields!r})"

    def to_dict(self) -> dict[str, Any]:
        """A copy as plain dicts and lists: what the command prints under `--json`."""
        # By way of JSON, so that the caller gets a copy to change.
        copies = {}
        for name, value in self._fields.items():
            encoded = value if isinstance(value, bytes) else json.dumps(value)
            copies[name] = json.loads(encoded)
        return copies


def _flatten(value: Any, path: str, separator: str) -> Iterator[tuple[str, Any]]:
    """Each value inside nested dicts, with its path. A list of strings is joined, and any other list is left out."""
    if isinstance(value, Mapping):
        for name, item in value.items():
            item_path = f"{path}{separator}{name}" if path else name
            yield from _flatten(item, item_path, separator)
    elif not isinstance(value, list):
        yield path, value
    elif all(isinstance(item, str) for item in value):
        yield path, ", ".join(value)


def _flat_record(entry: Any) -> dict[str, Any]:
    return {path.removeprefix("metrics."): value for path, value in _flatten(entry, "", ".")}


class Result(Fields):
    """The result of a function. Print it to see its tables, or read the fields of the command's JSON as attributes."""

    def __init__(self, fields: dict[str, Any], page: Page, rows: str) -> None:
        super().__init__(fields)
        self._page = page
        # The name of the main field, which `records` gives by default.
        self._rows = rows

    def __repr__(self) -> str:
        return self._page.write(None).rstrip()

    def _repr_html_(self) -> str:
        return self._page.write("html")

    def table(self, style: Literal["csv", "markdown", "latex", "html"] = "markdown") -> str:
        """The tables as text in this style: what the command prints under `--table`."""
        return self._page.write(style)

    def flat(self, prefix: str = "", separator: str = "/") -> dict[str, float]:
        """The figures under names such as `muc/f1`, for an experiment logger. Undefined ones are left out."""
        figures = self._fields.get("metrics") or self._fields_without_large_lists()
        return {name: value for name, value in _flatten(figures, prefix, separator) if type(value) in (int, float)}

    def _fields_without_large_lists(self) -> dict[str, Any]:
        """A list gives no figure, so a large one need not be loaded."""
        fields = {}
        for name, value in self._fields.items():
            is_large_list = isinstance(value, bytes) and value.startswith(b"[")
            if not is_large_list:
                fields[name] = self._load(name)
        return fields

    def records(self, of: str | None = None) -> list[dict[str, Any]]:
        """Rows for a data frame, as in `pandas.DataFrame(result.records())`.

        By default there is a row for each measure of `score`, each system of `compare`, and so on. `of` names another
        field of the result, such as "documents".
        """
        entries = self._load(of or self._rows)
        if isinstance(entries, dict):
            entries = [{"name": name, **entry} for name, entry in entries.items()]
        return [_flat_record(entry) for entry in entries]


class _Ratio(Fields):
    recall: float
    precision: float
    f1: float


class _Value(Fields):
    value: float | None


class Scores(Result):
    """The measures of one response, as in `scores.muc.f1` and `scores.conll.value`."""

    signature: str
    mentions: _Ratio
    muc: _Ratio
    bcub: _Ratio
    ceafm: _Ratio
    ceafe: _Ratio
    lea: _Ratio
    blanc: _Ratio
    core: _Ratio
    h: _Ratio
    conll: _Value
    kappa: _Value
    h_adjusted: _Value
