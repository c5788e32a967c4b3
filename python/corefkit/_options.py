"""The keywords of each function, and how they reach the native side.

Each class lists keywords, for type checkers and for `encode`. They are the options of the command line, and cross as
JSON in its spelling: `metrics=["muc", "lea"]` becomes `{"metrics": "muc,lea"}`.
"""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

Path = str | os.PathLike[str]
Names = str | Sequence[str]
Columns = str | Mapping[str, int]
Spans = Literal["word-inclusive", "word-exclusive", "char-inclusive", "char-exclusive"]
OutputFormat = Literal["jsonl", "conll", "conllu", "webanno", "brat"]


class InputOptions(TypedDict, total=False):
    repair: bool
    strict: bool
    format: str
    encoding: str
    spans: Spans
    field: str
    layer: str
    syntax: Path
    language: Literal["en", "de", "fr"]
    columns: Columns
    links: Names
    threads: int


class RankingOptions(TypedDict, total=False):
    top: int


class MeasureOptions(InputOptions, total=False):
    metrics: Names
    singletons: Literal["keep", "drop"]
    preset: Literal["conll2012", "corefud"]
    match: Literal["exact", "head", "partial", "min", "overlap", "maximal"]
    mentions: Literal["all", "shared"]
    per_document: bool
    scope: Literal["document", "corpus"]
    zero_division: Literal[0, 1]
    zeros: Literal["dependency", "position"]
    readings: Literal["preferred", "any"]
    split_antecedents: bool


class ScorerOptions(MeasureOptions, total=False):
    key_field: str
    response_field: str
    key_spans: Spans
    response_spans: Spans
    key_format: str
    response_format: str
    key_columns: Columns
    response_columns: Columns


class ScoreOptions(ScorerOptions, total=False):
    html: Path


class ErrorsOptions(ScoreOptions, RankingOptions, total=False):
    group: str


class CompareOptions(ErrorsOptions, total=False):
    resamples: int
    seed: int


class GuidelineOptions(TypedDict, total=False):
    guidelines: Path
    min_votes: int
    finished: bool


class OutputOptions(TypedDict, total=False):
    to: OutputFormat
    force: bool


class AdjudicateOptions(InputOptions, GuidelineOptions, OutputOptions, RankingOptions, total=False):
    method: Literal["weighted", "majority"]
    decisions: Path
    items: Path


class AgreeOptions(MeasureOptions, GuidelineOptions, RankingOptions, total=False):
    html: Path
    by: Names
    range: Literal[True, "done"] | tuple[int, int]
    markables: Path
    distance: Literal["masi", "jaccard", "dice", "passonneau", "nominal"]
    chains: Literal["exclusive", "inclusive"]
    seed: int


class TrainingOptions(TypedDict, total=False):
    train: Path
    train_field: str
    train_format: str


class ResolveOptions(InputOptions, TrainingOptions, OutputOptions, total=False):
    method: Literal["rules", "learned", "singletons", "one-entity", "pronouns-apart", "random"]
    seed: int


class ReviewOptions(InputOptions, TrainingOptions, RankingOptions, total=False):
    seed: int


class AuditOptions(MeasureOptions, total=False):
    html: Path
    seed: int


class ConvertOptions(InputOptions, OutputOptions, total=False):
    pass


class StatsOptions(InputOptions, total=False):
    per_document: bool


def _as_on_command_line(name: str, value: Any) -> Any:
    if name in ("by", "links"):
        return value.split(",") if isinstance(value, str) else list(value)
    if isinstance(value, str):
        return value
    if name == "metrics":
        return ",".join(value)
    if name.endswith("columns") and isinstance(value, Mapping):
        return ",".join(f"{column}={number}" for column, number in value.items())
    if name == "range":
        return "done" if value is True else "{}-{}".format(*value)
    if name == "zero_division":
        return f"{value:g}"
    return value


def encode(options: Mapping[str, Any], allowed: Any, **required: Any) -> str:
    """The JSON of a function's `options` and `required` arguments. `allowed` is one of the classes above."""
    for name in options:
        if name not in allowed.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {name!r}")
    given = {name: _as_on_command_line(name, value) for name, value in options.items() if value is not None}
    return json.dumps(given | required, default=os.fspath)
