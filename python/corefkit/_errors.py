"""Exceptions and warnings. Each carries the diagnostic that the command line would show."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any


class _Problem(Exception):
    def __init__(self, diagnostic: Mapping[str, Any]) -> None:
        super().__init__(diagnostic)
        self.code: str = diagnostic["code"]
        self.message: str = diagnostic["message"]
        self.file: str | None = diagnostic.get("file")
        self.line: int | None = diagnostic.get("line")
        self.remedy: str | None = diagnostic.get("remedy")

    def __str__(self) -> str:
        """As in `key.conll:3: the message (the remedy)`."""
        place = "".join(f"{part}:" for part in (self.file, self.line) if part)
        text = f"{place} {self.message}"
        if self.remedy:
            text += f" ({self.remedy})"
        return text.strip()


class CorefkitError(_Problem, ValueError):
    """The base of corefkit's errors. It has a stable `code`, a `message`, a `file` and `line`, and a `remedy`."""


class InputError(CorefkitError):
    """An annotation cannot be read, or cannot be paired with the others. `remedy` says what to change."""


class UsageError(CorefkitError):
    """An option has an invalid value, or does not fit the other options or the inputs."""


class CorefkitWarning(_Problem, UserWarning):
    """Something was repaired or is doubtful. It has the same attributes as an error."""


def usage_error(message: str, remedy: str) -> UsageError:
    return UsageError({"code": "usage", "message": message, "remedy": remedy})


def unpaired_error(message: str, remedy: str) -> InputError:
    """The inputs cannot be paired, and no one of them is at fault."""
    return InputError({"code": "unpaired-document", "message": message, "remedy": remedy})


@dataclass(frozen=True)
class Place:
    """An input in memory, and the number of one of its documents, from 1."""

    name: str
    document: int | None = None

    def refusal(self, message: str, remedy: str, code: str = "unknown-format") -> InputError:
        diagnostic = {"code": code, "message": message, "remedy": remedy, "file": self.name, "line": self.document}
        return InputError(diagnostic)


def warn(diagnostics: Iterable[Mapping[str, Any]], stacklevel: int) -> None:
    """Warns of the first of each kind, and counts the others."""
    by_code: dict[str, list[Mapping[str, Any]]] = {}
    for diagnostic in diagnostics:
        by_code.setdefault(diagnostic["code"], []).append(diagnostic)
    for first, *others in by_code.values():
        message = first["message"]
        if first.get("dropped"):
            message += "; dropped"
        if others:
            message += f"; and {len(others)} more of this kind"
        warnings.warn(CorefkitWarning({**first, "message": message}), stacklevel=stacklevel + 1)
