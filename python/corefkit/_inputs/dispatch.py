"""Sends each argument of a call to the function for its shape."""

from collections.abc import Sequence

from .._errors import Place
from .._native import NativeInput
from .arguments import Role, entity_fields
from .call import Call, MemoryInput, SpanUnit
from .dicts import dict_input
from .lists import list_inputs
from .nesting import split_into_documents
from .paths import is_path, path_input
from .spacy_docs import doc_input
from .values import is_record, is_spacy_doc, make_plain


def native_inputs(call: Call) -> list[NativeInput]:
    """An input for each of the call's arguments, in their order."""
    by_position = {}
    in_memory = []
    for position, (name, value, role) in enumerate(call.arguments):
        if name is not None:
            _check_name(name)
        if is_path(value):
            # A file's own name says more than its role.
            given_name = name if role is None else None
            by_position[position] = path_input(value, given_name, may_be_missing=call.allows_missing_files)
        else:
            unit = SpanUnit.for_key(call.options) if role is Role.KEY else SpanUnit.for_response(call.options)
            in_memory.append(MemoryInput(position, name or str(position + 1), role, value, unit))
    # `Scorer.update` has tried its own fast path already.
    converted = None if call.is_update else _try_fast_path(in_memory, call)
    if converted is None:
        converted = _convert_any_shape(in_memory, call)
    by_position.update(converted)
    return [by_position[position] for position in range(len(call.arguments))]


def _check_name(name: str) -> None:
    """The native side takes only valid Unicode."""
    try:
        name.encode()
    except UnicodeEncodeError:
        raise Place(ascii(name)).refusal("this name holds a lone surrogate", "give it another name") from None


def _try_fast_path(inputs: Sequence[MemoryInput], call: Call) -> dict[int, NativeInput] | None:
    """Lets the native side read lists that plainly hold spans, so that no Python code runs for each mention.

    It gives the inputs by their positions, or None unless all are such lists, with equally many documents.
    If they are, but count characters beside an input that does not, it raises as the slow path would.
    """
    first_number = call.first_document_number(inputs)
    by_position = {}
    document_counts = set()
    for memory_input in inputs:
        # A value that could be either, such as `[]`, is taken for a list of documents, and not for one document.
        for documents in (memory_input.value, [memory_input.value]):
            native = NativeInput.try_from_spans(
                documents, memory_input.name, first_number, memory_input.unit.is_exclusive
            )
            if native is not None:
                by_position[memory_input.position] = native
                document_counts.add(len(documents))
                break
    if len(by_position) < len(inputs) or len(document_counts) > 1:
        return None
    call.check_units(inputs)
    return by_position


def _convert_any_shape(inputs: Sequence[MemoryInput], call: Call) -> dict[int, NativeInput]:
    """Works out what each input is, or refuses. It gives the inputs by their positions."""
    _check_series_indexes(inputs)
    places = [memory_input.place for memory_input in inputs]
    values = [make_plain(memory_input.value, memory_input.place) for memory_input in inputs]
    corpora = split_into_documents(values, places, is_update=call.is_update)
    lists = []
    records = []
    for memory_input, documents in zip(inputs, corpora, strict=True):
        memory_input.documents = documents
        if any(map(is_record, documents)):
            records.append(memory_input)
        else:
            lists.append(memory_input)
    by_position = list_inputs(lists, call)
    for memory_input in records:
        if all(map(is_spacy_doc, memory_input.documents)):
            by_position[memory_input.position] = doc_input(memory_input, is_beside_lists=bool(lists))
        else:
            by_position[memory_input.position] = dict_input(memory_input, entity_fields(call.options))
    return by_position


def _check_series_indexes(inputs: Sequence[MemoryInput]) -> None:
    """pandas pairs the rows of Series by their index, and lists pair by position. The two must not differ."""
    series = [memory_input for memory_input in inputs if _is_series(memory_input.value)]
    if not series:
        return
    first, *others = series
    for other in others:
        if other.value.index.tolist() != first.value.index.tolist():
            remedy = "put them in one order with response.reindex(key.index), or pair by position with .tolist()"
            raise other.place.refusal("the indexes of the Series differ", remedy, code="unpaired-document")


def _is_series(value: object) -> bool:
    # A list has an `index` too, but that is a method.
    return hasattr(getattr(value, "index", None), "tolist")
