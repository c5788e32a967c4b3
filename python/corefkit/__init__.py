"""Measures how well coreference was resolved or annotated.

>>> import corefkit
>>> corefkit.score([[[(0, 0), (4, 5), (8, 8)]]], [[[(0, 0), (4, 5)]]]).muc.recall
0.5

The key (the gold annotation) comes first, then the response (the system's output). Here each is a list with one
document, which has one entity. A mention is the numbers of its first and last word, counted from 0.

Each function does what the command of the same name does, and takes its options as keywords: `--zero-division 1` is
`zero_division=1`. Run `corefkit COMMAND --help` to see them. To score in a training loop, use `Scorer`.
"""

from ._commands import (
    adjudicate,
    agree,
    audit,
    check,
    compare,
    convert,
    errors,
    guidelines,
    resolve,
    review,
    score,
    stats,
)
from ._errors import CorefkitError, CorefkitWarning, InputError, UsageError
from ._native import __version__
from ._results import Fields, Result, Scores
from ._scorer import Scorer

__all__ = [
    "CorefkitError",
    "CorefkitWarning",
    "Fields",
    "InputError",
    "Result",
    "Scorer",
    "Scores",
    "UsageError",
    "__version__",
    "adjudicate",
    "agree",
    "audit",
    "check",
    "compare",
    "convert",
    "errors",
    "guidelines",
    "resolve",
    "review",
    "score",
    "stats",
]
