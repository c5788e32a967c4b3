"""A function for each command. `corefkit COMMAND --help` explains its keywords."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import warn
from ._inputs import Annotation, Given, named, sources
from ._options import (
    Adjudicating,
    Agreeing,
    Auditing,
    Comparing,
    Converting,
    Counting,
    Explaining,
    Path,
    Reading,
    Reporting,
    Resolving,
    encode,
)
from ._results import Result, Scores

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _run(
    command: str, given: Given, options: Mapping[str, Any], keywords: Any, **fixed: Any
) -> tuple[dict[str, Any], _native.Page]:
    encoded = encode(options, keywords, **fixed)
    inputs = sources(given, options, is_checking=command == "check")
    fields, page = _native.run(command, inputs, encoded)
    if command != "check":
        warn(fields["warnings"], stacklevel=3)
    return fields, page


def score(key: Annotation, response: Annotation, **options: Unpack[Reporting]) -> Scores:
    """Scores a response against a key.

    Each is a path, a list of documents, or one document. A document is a list of entities, each a list of
    `(first, last)` words or of names such as "m1"; a dict in any JSON dialect; an array with a label for
    each mention; or a spaCy Doc. Arrays and tensors count as lists, and padding such as `(-1, -1)` is dropped.
    The usual keywords are `metrics`, `singletons`, `preset` and `match`.
    """
    return Scores(*_run("score", [("key", key), ("response", response)], options, Reporting), rows="metrics")


def errors(key: Annotation, response: Annotation, **options: Unpack[Explaining]) -> Result:
    """Finds each error of a response, with its kind and its cost. `html` names a file for the full report."""
    return Result(*_run("errors", [("key", key), ("response", response)], options, Explaining), rows="errors")


def compare(key: Annotation, *responses: Annotation, **options: Unpack[Comparing]) -> Result:
    """Compares systems, with intervals and p-values. Give each one's response, or a dict from their names to those."""
    return Result(*_run("compare", [("key", key), *named(responses, options)], options, Comparing), rows="systems")


def agree(*annotations: Annotation, **options: Unpack[Agreeing]) -> Result:
    """Measures how far annotators agree. Give each one's annotation, or a dict from their names to those."""
    return Result(*_run("agree", named(annotations, options), options, Agreeing), rows="pairs")


def adjudicate(*annotations: Annotation, output: Path, **options: Unpack[Adjudicating]) -> Result:
    """Writes one gold standard for several annotations. The result lists what is still `open`."""
    return Result(*_run("adjudicate", named(annotations, options), options, Adjudicating, output=output), rows="open")


def guidelines() -> str:
    """The text of the default guidelines file, to start a project's own from."""
    return _native.GUIDELINES


def resolve(annotation: Annotation, output: Path, **options: Unpack[Resolving]) -> Result:
    """Writes the mentions of an annotation in new entities, by rules or as a crude baseline."""
    return Result(*_run("resolve", [(None, annotation)], options, Resolving, output=output), rows="warnings")


def audit(key: Annotation, **options: Unpack[Auditing]) -> Result:
    """Finds each measure's top, floor, monotony and relative indulgence on a key."""
    return Result(*_run("audit", [("key", key)], options, Auditing), rows="measures")


def convert(annotation: Annotation, output: Path, **options: Unpack[Converting]) -> Result:
    """Writes an annotation in the format `to`, or in the one that the extension of `output` names."""
    return Result(*_run("convert", [(None, annotation)], options, Converting, output=output), rows="warnings")


def check(*annotations: Annotation, **options: Unpack[Reading]) -> Result:
    """Finds every problem, for the result's `errors` and `warnings`. Only a value that is no annotation raises."""
    return Result(*_run("check", named(annotations, options), options, Reading), rows="errors")


def stats(*annotations: Annotation, **options: Unpack[Counting]) -> Result:
    """Counts words, mentions, entities and links."""
    return Result(*_run("stats", named(annotations, options), options, Counting), rows="corpora")
