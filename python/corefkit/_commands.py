"""A function for each command. `corefkit COMMAND --help` explains its keywords."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import warn
from ._inputs import Annotation, Argument, Call, native_inputs, unpack_annotations
from ._options import (
    AdjudicateOptions,
    AgreeOptions,
    AuditOptions,
    CompareOptions,
    ConvertOptions,
    ErrorsOptions,
    InputOptions,
    Path,
    ResolveOptions,
    ScoreOptions,
    StatsOptions,
    encode,
)
from ._results import Result, Scores

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _run(
    command: str, arguments: Sequence[Argument], options: Mapping[str, Any], allowed: Any, **required: Any
) -> tuple[dict[str, Any], _native.Page]:
    """Gives the result's fields and its tables. `allowed` is the class that lists the command's keywords."""
    encoded = encode(options, allowed, **required)
    # Problems are the result of `check`, so it neither raises nor warns of them.
    is_check = command == "check"
    inputs = native_inputs(Call(arguments, options, allows_missing_files=is_check))
    fields, page = _native.run(command, inputs, encoded)
    if not is_check:
        # The warnings point at the user's call, beyond this function and the public one.
        warn(fields["warnings"], stacklevel=3)
    return fields, page


def score(key: Annotation, response: Annotation, **options: Unpack[ScoreOptions]) -> Scores:
    """Scores a response against a key.

    Each is a path, a list of documents, or one document. A document is a list of entities, each a list of
    `(first, last)` words or of names such as "m1"; a dict in any JSON dialect; an array with a label for
    each mention; or a spaCy Doc. Arrays and tensors count as lists, and padding such as `(-1, -1)` is dropped.
    The usual keywords are `metrics`, `singletons`, `preset` and `match`.
    """
    arguments = [Argument("key", key), Argument("response", response)]
    fields, page = _run("score", arguments, options, ScoreOptions)
    return Scores(fields, page, rows="metrics")


def errors(key: Annotation, response: Annotation, **options: Unpack[ErrorsOptions]) -> Result:
    """Finds each error of a response, with its kind and its cost. `html` names a file for the full report."""
    arguments = [Argument("key", key), Argument("response", response)]
    fields, page = _run("errors", arguments, options, ErrorsOptions)
    return Result(fields, page, rows="errors")


def compare(key: Annotation, *responses: Annotation, **options: Unpack[CompareOptions]) -> Result:
    """Compares systems, with intervals and p-values. Give each one's response, or a dict from their names to those."""
    arguments = [Argument("key", key), *unpack_annotations(responses, options)]
    fields, page = _run("compare", arguments, options, CompareOptions)
    return Result(fields, page, rows="systems")


def agree(*annotations: Annotation, **options: Unpack[AgreeOptions]) -> Result:
    """Measures how far annotators agree. Give each one's annotation, or a dict from their names to those."""
    arguments = unpack_annotations(annotations, options)
    fields, page = _run("agree", arguments, options, AgreeOptions)
    return Result(fields, page, rows="pairs")


def adjudicate(*annotations: Annotation, output: Path, **options: Unpack[AdjudicateOptions]) -> Result:
    """Writes one gold standard for several annotations. The result lists what is still `open`."""
    arguments = unpack_annotations(annotations, options)
    fields, page = _run("adjudicate", arguments, options, AdjudicateOptions, output=output)
    return Result(fields, page, rows="open")


def guidelines() -> str:
    """The text of the default guidelines file, to start a project's own from."""
    return _native.GUIDELINES


def resolve(annotation: Annotation, output: Path, **options: Unpack[ResolveOptions]) -> Result:
    """Writes the mentions of an annotation in new entities, by rules or as a crude baseline."""
    arguments = [Argument(None, annotation)]
    fields, page = _run("resolve", arguments, options, ResolveOptions, output=output)
    return Result(fields, page, rows="warnings")


def audit(key: Annotation, **options: Unpack[AuditOptions]) -> Result:
    """Finds each measure's top, floor, monotony and relative indulgence on a key."""
    arguments = [Argument("key", key)]
    fields, page = _run("audit", arguments, options, AuditOptions)
    return Result(fields, page, rows="measures")


def convert(annotation: Annotation, output: Path, **options: Unpack[ConvertOptions]) -> Result:
    """Writes an annotation in the format `to`, or in the one that the extension of `output` names."""
    arguments = [Argument(None, annotation)]
    fields, page = _run("convert", arguments, options, ConvertOptions, output=output)
    return Result(fields, page, rows="warnings")


def check(*annotations: Annotation, **options: Unpack[InputOptions]) -> Result:
    """Finds every problem, for the result's `errors` and `warnings`. Only a value that is no annotation raises."""
    arguments = unpack_annotations(annotations, options)
    fields, page = _run("check", arguments, options, InputOptions)
    return Result(fields, page, rows="errors")


def stats(*annotations: Annotation, **options: Unpack[StatsOptions]) -> Result:
    """Counts words, mentions, entities and links."""
    arguments = unpack_annotations(annotations, options)
    fields, page = _run("stats", arguments, options, StatsOptions)
    return Result(fields, page, rows="corpora")
