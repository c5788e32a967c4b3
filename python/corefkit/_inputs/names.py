"""Mentions that are only equal or not: names, and spans among which some have gaps.

Each distinct mention gets a string as its id, the same in all inputs. The documents are then written in scorch's JSON,
in which mentions are such strings:

    [["m1", "m3"], ["m2"]]   becomes   {"doc_key": 0, "clusters": {"0": ["'m1' #0", "'m3' #1"], "1": ["'m2' #2"]}}
"""

from collections.abc import Mapping, Sequence
from reprlib import repr as short_repr
from typing import Any

from .._errors import InputError, Place
from .._native import NativeInput
from .call import Call, MemoryInput
from .jsonlines import json_input
from .values import WRITE_SPANS, Entities, looks_like_span


def name_inputs(lists: Sequence[MemoryInput], call: Call) -> dict[int, NativeInput]:
    """The native inputs of lists of names, by their positions."""
    _check_options(lists, call.options)
    # A name such as (sentence, start, end) cannot be converted from one unit to another.
    if len({memory_input.unit.is_exclusive for memory_input in lists}) > 1:
        raise _cannot_apply("another unit for one side's spans", lists)
    return _scorch_inputs(lists, call, have_gaps=False)


def gap_inputs(lists: Sequence[MemoryInput], call: Call) -> dict[int, NativeInput]:
    """The native inputs of lists of spans with gaps, by their positions. A mention's words are its name."""
    _check_options(lists, call.options)
    return _scorch_inputs(lists, call, have_gaps=True)


def _check_options(lists: Sequence[MemoryInput], options: Mapping[str, Any]) -> None:
    """A name has no head and overlaps nothing, and an entity in a list has no id to find it by in another document."""
    default_match = "head" if options.get("preset") == "corefud" else "exact"
    match = options.get("match") or default_match
    if match != "exact":
        raise _cannot_apply(f"--match {match}", lists)
    if options.get("scope") == "corpus":
        raise _cannot_apply("--scope corpus", lists)


def _cannot_apply(option: str, lists: Sequence[MemoryInput]) -> InputError:
    message = f"these mentions can only be compared exactly and within a document, so {option} cannot apply"
    remedy = "do without it, or give dicts or files whose mentions are (first, last)"
    return lists[0].place.refusal(message, remedy, code="missing-layer")


def _scorch_inputs(lists: Sequence[MemoryInput], call: Call, have_gaps: bool) -> dict[int, NativeInput]:
    ids: dict[Any, str] = {}
    by_position = {}
    for memory_input in lists:
        records = []
        for position, entities in enumerate(memory_input.documents):
            place = call.document_place(memory_input, position)
            if have_gaps:
                entities = _name_by_words(entities, place, memory_input.unit.is_exclusive)
            clusters = _replace_by_ids(entities, place, ids)
            records.append({"doc_key": call.earlier_documents + position, "clusters": clusters})
        by_position[memory_input.position] = json_input(records, memory_input.name)
    return by_position


def _replace_by_ids(entities: Entities, place: Place, ids: dict[Any, str]) -> dict[int, list[str]]:
    """The ids of each entity's mentions. A name that is new is added to `ids`."""
    clusters = {}
    for number, entity in enumerate(entities):
        names = [tuple(mention) if isinstance(mention, list) else mention for mention in entity]
        try:
            # The `repr` is for messages, and the number keeps different names with the same `repr` apart.
            clusters[number] = [ids.setdefault(name, f"{name!r} #{len(ids)}") for name in names]
        except TypeError:
            message = f"a mention in {short_repr(entity)} cannot be hashed"
            raise place.refusal(message, WRITE_SPANS, code="span") from None
    return clusters


def _name_by_words(entities: Entities, place: Place, is_exclusive: bool) -> Entities:
    """Gives mentions with the same words the same name: both (0, 2) and {(0, 0), (1, 2)} become ((0, 2),)."""
    named = []
    for entity in entities:
        named.append([_join_spans(_inclusive_spans(mention, place, is_exclusive)) for mention in entity])
    return named


def _inclusive_spans(mention: Any, place: Place, is_exclusive: bool) -> list[tuple[int, int]]:
    """The first and last word of each part of a mention."""
    parts = [mention] if looks_like_span(mention) else mention
    past_last = 1 if is_exclusive else 0
    spans = []
    for start, end in parts:
        if type(start) is not int or type(end) is not int or not 0 <= start <= end - past_last:
            raise place.refusal(f"{(start, end)} is no span", WRITE_SPANS, code="span")
        spans.append((start, end - past_last))
    return spans


def _join_spans(spans: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Sorts one or more spans, and joins those that touch or overlap."""
    (run_first, run_last), *later_spans = sorted(spans)
    joined = []
    for first, last in later_spans:
        if first > run_last + 1:
            joined.append((run_first, run_last))
            run_first = first
        run_last = max(run_last, last)
    joined.append((run_first, run_last))
    return tuple(joined)
