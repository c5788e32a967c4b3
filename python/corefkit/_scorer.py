"""Scoring a document at a time."""

from __future__ import annotations

import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import warn
from ._inputs import Argument, Call, SpanUnit, native_inputs
from ._options import ScorerOptions, encode
from ._results import Scores

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Scorer:
    """Scores a corpus one document at a time: call `update(key, response)` for each, and then `compute()`.

    It takes the keywords of `score`, except `html`, `syntax` and `scope="corpus"`.
    Scorers can be pickled and added, so each worker can score part of the corpus: `sum(scorers).compute()`.
    """

    def __init__(self, **options: Unpack[ScorerOptions]) -> None:
        self._options = options
        self.reset()

    @cached_property
    def _is_key_exclusive(self) -> bool:
        return SpanUnit.for_key(self._options).is_exclusive

    @cached_property
    def _is_response_exclusive(self) -> bool:
        return SpanUnit.for_response(self._options).is_exclusive

    @cached_property
    def _counts_alike(self) -> bool:
        """Whether both sides count words, or both characters. Lists cannot be compared otherwise."""
        key_unit = SpanUnit.for_key(self._options)
        response_unit = SpanUnit.for_response(self._options)
        return key_unit.counts_characters == response_unit.counts_characters

    def reset(self) -> None:
        """Forgets all documents."""
        self._native = _native.Scorer(encode(self._options, ScorerOptions))
        self._updates = 0
        # How many of the result's warnings `update` has given already.
        self._warned = 0

    def update(self, key: Any, response: Any) -> None:
        """Adds one document, in any form that `score` takes. The gold annotation comes first."""
        # Telling the forms apart here takes nearly as long as scoring, so the usual one is tried first.
        diagnostics = None
        if self._counts_alike:
            diagnostics = self._native.update_spans(
                key, response, self._updates, self._is_key_exclusive, self._is_response_exclusive
            )
        if diagnostics is None:
            arguments = [Argument.key(key), Argument.response(response)]
            call = Call(arguments, self._options, is_update=True, earlier_documents=self._updates)
            key_input, response_input = native_inputs(call)
            diagnostics = self._native.update(key_input, response_input)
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
        # `sum` starts from 0.
        return copy.deepcopy(self) if zero == 0 else NotImplemented

    def __repr__(self) -> str:
        return f"<Scorer after {self._updates} updates>"
