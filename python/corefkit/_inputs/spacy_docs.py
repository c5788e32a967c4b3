"""Documents that are spaCy Docs. Each entity is a span group, and the groups form a numbered series.

A Doc with `doc.spans["coref_clusters_1"] = [doc[0:1], doc[2:3]]` is written as the dict
`{"text": "Ida hurt herself", "clusters": [[(0, 3), (9, 16)]]}`.
"""

import re
from collections.abc import Sequence
from reprlib import repr as short_repr
from typing import Any

from .._errors import Place
from .._native import NativeInput
from .call import MemoryInput, SpanUnit
from .jsonlines import json_input

_ENTITY_GROUP = re.compile(r"(?!.*head)(?P<series>(?:.*(?:coref|cluster|chain|entit).*?)?)\d+", re.IGNORECASE)
"""The name of a span group that is an entity, such as `chain_1` or `1`, but not `coref_head_clusters_1`."""

_SPACY_SERIES = "coref_clusters_"
"""What spaCy's own resolver writes. It is taken even if there are other series."""


def doc_input(memory_input: MemoryInput, is_beside_lists: bool) -> NativeInput:
    # The native side applies the options' unit to every record, so the offsets are written in it.
    if memory_input.unit.name:
        unit = memory_input.unit
    elif is_beside_lists:
        # Lists have no text to align by, so beside them a Doc's tokens are the words.
        unit = SpanUnit("word-inclusive")
    else:
        unit = SpanUnit("char-exclusive")
    records = []
    for number, doc in enumerate(memory_input.documents, 1):
        records.append(_doc_record(doc, unit, Place(memory_input.name, number)))
    if not any(record["clusters"] for record in records):
        _check_no_other_groups(memory_input.documents, memory_input.place)
    return json_input(records, memory_input.name)


def _doc_record(doc: Any, unit: SpanUnit, place: Place) -> dict[str, Any]:
    # spaCy's ends are exclusive.
    end_shift = 0 if unit.is_exclusive else 1
    clusters = []
    for group in _entity_groups(doc, place):
        if unit.counts_characters:
            clusters.append([(span.start_char, span.end_char - end_shift) for span in group])
        else:
            clusters.append([(span.start, span.end - end_shift) for span in group])
    if unit.counts_characters:
        return {"text": doc.text, "clusters": clusters}
    return {"tokens": [token.text for token in doc], "clusters": clusters}


def _entity_groups(doc: Any, place: Place) -> list[Any]:
    """The span groups of the one series that holds the entities."""
    by_series: dict[str, list[Any]] = {}
    for name in doc.spans:
        if match := _ENTITY_GROUP.fullmatch(str(name)):
            by_series.setdefault(match["series"], []).append(doc.spans[name])
    if not by_series:
        return []
    if _SPACY_SERIES in by_series:
        return by_series[_SPACY_SERIES]
    if len(by_series) > 1:
        message = f"the span groups that begin with {short_repr(list(by_series))} could each be the entities"
        raise place.refusal(message, "keep one annotation in each Doc", code="field")
    [groups] = by_series.values()
    return groups


def _check_no_other_groups(docs: Sequence[Any], place: Place) -> None:
    """If no Doc has entities but some have spans, those are probably entities under a name that is not known."""
    names: list[Any] = []
    for doc in docs:
        names.extend(name for name in doc.spans if len(doc.spans[name]) > 0)
    if names:
        remedy = (
            "call the entities coref_clusters_1, coref_clusters_2 and so on; if there are none, set the first to []"
        )
        raise place.refusal(f"the span groups {short_repr(names)} are not known to be entities", remedy, code="field")
