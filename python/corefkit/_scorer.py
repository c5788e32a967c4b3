"""Scoring a document at a time."""

from __future__ import annotations

import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import warn
from ._inputs import sources, span_unit
from ._options import Scoring, encode
from ._results import Scores

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Scorer:
    """Gathers scores document by document. It takes the keywords of `score`.

    Scorers pickle and add up, so workers can each score a share: `sum(scorers).compute()`.
    """

    def __init__(self, **options: Unpack[Scoring]) -> None:
        self._options = options
        self.reset()

    @cached_property
    def _are_exclusive(self) -> list[bool]:
        return [span_unit(self._options, is_key).endswith("exclusive") for is_key in (True, False)]

    @cached_property
    def _counts_alike(self) -> bool:
        return len({span_unit(self._options, is_key).startswith("char") for is_key in (True, False)}) == 1

    def reset(self) -> None:
        """Forgets all documents."""
        self._native = _native.Scorer(encode(self._options, Scoring))
        self._updates = 0
        self._warned = 0

    def update(self, key: Any, response: Any) -> None:
        """Scores one document, in any form that `score` takes."""
        # Telling the forms apart here takes nearly as long as scoring, so the usual one is tried first.
        diagnostics = None
        if self._counts_alike:
            diagnostics = self._native.update_spans(key, response, self._updates, self._are_exclusive)
        if diagnostics is None:
            given = [("key", key), ("response", response)]
            diagnostics = self._native.update(*sources(given, self._options, first=self._updates, is_update=True))
        self._updates += 1
        self._warned += len(diagnostics)
        if diagnostics:
            warn(diagnostics, stacklevel=2)

    def compute(self) -> Scores:
        """The scores of all documents so far."""
        fields, page = self._native.result()
        warn(fields["warnings"][self._warned :], stacklevel=2)
        return Scores(fields, page, rows="metrics")

    def __iadd__(self, other: Scorer) -> Scorer:
        if not isinstance(other, Scorer):
            return NotImplemented
        self._native.merge(other._native)
        self._updates += other._updates
        self._warned += other._warned
        return self

    def __add__(self, other: Scorer) -> Scorer:
        return copy.deepcopy(self).__iadd__(other)

    def __radd__(self, zero: Literal[0]) -> Scorer:
        return copy.deepcopy(self) if zero == 0 else NotImplemented

    def __repr__(self) -> str:
        return f"<Scorer after {self._updates} updates>"
