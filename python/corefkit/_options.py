"""The keywords of each function, and how they reach the native side."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

Path = str | os.PathLike[str]
Names = str | Sequence[str]
Columns = str | Mapping[str, int]
Spans = Literal["word-inclusive", "word-exclusive", "char-inclusive", "char-exclusive"]
Target = Literal["jsonl", "conll", "conllu", "webanno", "brat"]


class Reading(TypedDict, total=False):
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


class Ranking(TypedDict, total=False):
    top: int


class Measuring(Reading, total=False):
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


class Scoring(Measuring, total=False):
    key_field: str
    response_field: str
    key_spans: Spans
    response_spans: Spans
    key_format: str
    response_format: str
    key_columns: Columns
    response_columns: Columns


class Reporting(Scoring, total=False):
    html: Path


class Explaining(Reporting, Ranking, total=False):
    group: str


class Comparing(Explaining, total=False):
    resamples: int
    seed: int


class Ruling(TypedDict, total=False):
    guidelines: Path
    min_votes: int
    finished: bool


class Writing(TypedDict, total=False):
    to: Target
    force: bool


class Adjudicating(Reading, Ruling, Writing, Ranking, total=False):
    method: Literal["weighted", "majority"]
    decisions: Path
    items: Path


class Agreeing(Measuring, Ruling, Ranking, total=False):
    html: Path
    by: Names
    range: Literal[True, "done"] | tuple[int, int]
    markables: Path
    distance: Literal["masi", "jaccard", "dice", "passonneau", "nominal"]
    chains: Literal["exclusive", "inclusive"]
    seed: int


class Resolving(Reading, Writing, total=False):
    method: Literal["rules", "singletons", "one-entity", "pronouns-apart", "random"]
    seed: int


class Auditing(Measuring, total=False):
    html: Path
    seed: int


class Converting(Reading, Writing, total=False):
    pass


class Counting(Reading, total=False):
    per_document: bool


def _plain(name: str, value: Any) -> Any:
    """A value as the command line would have it."""
    if name == "metrics" and not isinstance(value, str):
        return ",".join(value)
    if name in ("by", "links"):
        return value.split(",") if isinstance(value, str) else list(value)
    if name.endswith("columns") and isinstance(value, Mapping):
        return ",".join(f"{column}={number}" for column, number in value.items())
    if name == "range" and not isinstance(value, str):
        return "done" if value is True else "{}-{}".format(*value)
    return f"{value:g}" if name == "zero_division" and not isinstance(value, str) else value


def encode(options: Mapping[str, Any], keywords: Any, **fixed: Any) -> str:
    """`options`, which must be among the `keywords` of one of the classes above, and the `fixed` arguments."""
    for name in options.keys() - keywords.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    given = {name: _plain(name, value) for name, value in options.items() if value is not None}
    return json.dumps(given | fixed, default=os.fspath)
