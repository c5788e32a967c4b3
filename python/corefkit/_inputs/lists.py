"""Inputs whose documents are lists: of entities, or of labels.

All lists of a call are looked at together, because their mentions must be of one kind. That kind then decides how
they are converted.
"""

from collections.abc import Sequence
from typing import Any

from .._errors import unpaired_error
from .._native import NativeInput
from . import labels, names
from .call import Call, MemoryInput
from .jsonlines import json_input
from .kinds import MentionForm, MentionKind, check_kinds_can_match, find_kinds
from .padding import without_padding


def list_inputs(lists: Sequence[MemoryInput], call: Call) -> dict[int, NativeInput]:
    """The native inputs, by their positions."""
    call.check_units(lists)
    kinds = _clean_documents(lists, call)
    if call.has_only(lists):
        _check_equally_many_documents(lists)
    first_number = call.first_document_number(lists)
    if kinds <= {MentionForm.SPAN}:
        return {
            memory_input.position: _span_input(memory_input, first_number, memory_input.unit.is_exclusive)
            for memory_input in lists
        }
    # With any other kind, all arguments are lists: `check_kinds_can_match` has seen to that.
    if MentionForm.LABELS in kinds:
        labels.replace_by_entities(lists, call)
        return {
            memory_input.position: _span_input(memory_input, first_number, is_exclusive=False) for memory_input in lists
        }
    if MentionForm.GAPS in kinds:
        return names.gap_inputs(lists, call)
    return names.name_inputs(lists, call)


def _clean_documents(lists: Sequence[MemoryInput], call: Call) -> set[MentionKind]:
    """Replaces each document by its `Labels`, or by its entities without padding. Gives the kinds of the mentions."""
    is_beside_others = not call.has_only(lists)
    examples: dict[MentionKind, Any] = {}
    for memory_input in lists:
        for position, document in enumerate(memory_input.documents):
            place = call.document_place(memory_input, position)
            if labels.look_like_labels(document):
                memory_input.documents[position] = labels.parse_labels(document, place)
                examples.setdefault(MentionForm.LABELS, document)
            else:
                entities = without_padding(document, place, memory_input.unit.is_exclusive)
                memory_input.documents[position] = entities
                # A message names this document's kinds first, and shows the earliest example of each.
                examples = find_kinds(entities, place) | examples
            check_kinds_can_match(examples, place, is_beside_others)
    return set(examples)


def _check_equally_many_documents(lists: Sequence[MemoryInput]) -> None:
    if len({len(memory_input.documents) for memory_input in lists}) > 1:
        counts = ", ".join(f"{memory_input.name} has {len(memory_input.documents)}" for memory_input in lists)
        raise unpaired_error(f"the numbers of documents differ: {counts}", "give [] for a document without entities")


def _span_input(memory_input: MemoryInput, first_number: int | None, is_exclusive: bool) -> NativeInput:
    """The input of documents whose mentions all look like spans."""
    native = NativeInput.from_spans(memory_input.documents, memory_input.name, first_number, is_exclusive)
    if native is not None:
        return native
    # A span is broken. The reader of JSON refuses it, lists it or drops it, as the command asks.
    # But that reader cannot count characters without a text.
    if memory_input.unit.counts_characters:
        raise memory_input.place.refusal(
            "a span is reversed, empty or not whole", "correct it or leave it out", code="span"
        )
    records: list[dict[str, Any]] = []
    for position, entities in enumerate(memory_input.documents):
        if first_number is None:
            records.append({"clusters": entities})
        else:
            records.append({"doc_key": first_number + position, "clusters": entities})
    return json_input(records, memory_input.name)
