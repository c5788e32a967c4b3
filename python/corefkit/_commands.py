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
    ReviewOptions,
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
    """Scores a system's output (`response`) against a gold annotation (`key`).

    Each is a path, a list of documents, or one document. A document is one of:

    - a list of entities, each a list of `(first, last)` word numbers from 0: `[[(0, 0), (4, 5)], [(2, 2)]]`
    - the same with names for the mentions: `[["m1", "m3"], ["m2"]]`
    - a cluster label for each mention: `[0, 1, 0]`
    - a dict such as `{"doc_key": "a", "clusters": [...]}`, or a spaCy Doc

    Arrays and tensors count as lists, and padding such as `(-1, -1)` is dropped.
    The usual keywords are `metrics`, `singletons`, `preset` and `match`; `corefkit score --help` explains them all.
    Read the result as in `result.muc.f1` or `result.conll.value`, or print it.
    """
    arguments = [Argument.key(key), Argument.response(response)]
    fields, page = _run("score", arguments, options, ScoreOptions)
    return Scores(fields, page, rows="metrics")


def errors(key: Annotation, response: Annotation, **options: Unpack[ErrorsOptions]) -> Result:
    """Finds each error of a response, with its kind and its cost in B³, and lists them in `result.errors`.

    The inputs are as for `score`. Pass `html="errors.html"` for a report that shows the errors in the text.
    """
    arguments = [Argument.key(key), Argument.response(response)]
    fields, page = _run("errors", arguments, options, ErrorsOptions)
    return Result(fields, page, rows="errors")


def compare(key: Annotation, *responses: Annotation, **options: Unpack[CompareOptions]) -> Result:
    """Compares systems on one key, with confidence intervals and p-values.

    Call it as `compare(key, old, new)`, or name the systems: `compare(key, {"old": old, "new": new})`.
    Each input is as for `score`.
    """
    arguments = [Argument.key(key), *unpack_annotations(responses, options)]
    fields, page = _run("compare", arguments, options, CompareOptions)
    return Result(fields, page, rows="systems")


def agree(*annotations: Annotation, **options: Unpack[AgreeOptions]) -> Result:
    """Measures how far annotators agree, and lists their disagreements in `result.items`.

    Call it as `agree(a, b)`, or name the annotators: `agree({"ann": a, "bob": b})`. Each input is as for `score`.
    """
    arguments = unpack_annotations(annotations, options)
    fields, page = _run("agree", arguments, options, AgreeOptions)
    return Result(fields, page, rows="pairs")


def adjudicate(*annotations: Annotation, output: Path, **options: Unpack[AdjudicateOptions]) -> Result:
    """Merges several annotations into one gold standard, and writes it to `output`.

    `result.open` lists the disagreements that a person still has to decide. To decide them in a spreadsheet, pass
    `items="open.xlsx"`, fill in that file's column `choice`, and call this again.
    """
    arguments = unpack_annotations(annotations, options)
    fields, page = _run("adjudicate", arguments, options, AdjudicateOptions, output=output)
    return Result(fields, page, rows="open")


def review(annotation: Annotation, **options: Unpack[ReviewOptions]) -> Result:
    """Lists likely slips in one annotation in `result.findings`, the most doubtful first. Each is only a hint.

    It learns from the annotation itself. For a short one, also name other annotated texts with `train=PATH`.
    """
    arguments = [Argument(None, annotation)]
    fields, page = _run("review", arguments, options, ReviewOptions)
    return Result(fields, page, rows="findings")


def guidelines() -> str:
    """The default rules for settling disagreements, as TOML. Save and edit them, then pass `guidelines=PATH`."""
    return _native.GUIDELINES


def resolve(annotation: Annotation, output: Path, **options: Unpack[ResolveOptions]) -> Result:
    """Links the annotation's mentions anew, and writes `output`.

    It goes by rules, unless `method` names a trivial baseline, or is "learned" and `train` names annotated texts.
    """
    arguments = [Argument(None, annotation)]
    fields, page = _run("resolve", arguments, options, ResolveOptions, output=output)
    return Result(fields, page, rows="warnings")


def audit(key: Annotation, **options: Unpack[AuditOptions]) -> Result:
    """Shows what trivial and damaged responses score on a key, such as linking nothing or linking everything.

    For each measure, `result.measures` says how low it goes, whether damage ever raises it, and which other measures
    are always as strict or stricter.
    """
    arguments = [Argument.key(key)]
    fields, page = _run("audit", arguments, options, AuditOptions)
    return Result(fields, page, rows="measures")


def convert(annotation: Annotation, output: Path, **options: Unpack[ConvertOptions]) -> Result:
    """Writes an annotation to `output`, in the format of its extension or the one that you name, as `to="brat"`."""
    arguments = [Argument(None, annotation)]
    fields, page = _run("convert", arguments, options, ConvertOptions, output=output)
    return Result(fields, page, rows="warnings")


def check(*annotations: Annotation, **options: Unpack[InputOptions]) -> Result:
    """Lists every problem in the annotations, in `result.errors` and `result.warnings`.

    Problems in an annotation are returned, not raised. An argument that is not an annotation at all still raises.
    """
    arguments = unpack_annotations(annotations, options)
    fields, page = _run("check", arguments, options, InputOptions)
    return Result(fields, page, rows="errors")


def stats(*annotations: Annotation, **options: Unpack[StatsOptions]) -> Result:
    """Counts words, mentions, entities and links."""
    arguments = unpack_annotations(annotations, options)
    fields, page = _run("stats", arguments, options, StatsOptions)
    return Result(fields, page, rows="corpora")
