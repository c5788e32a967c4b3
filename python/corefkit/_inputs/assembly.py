"""Takes the inputs of one call through every step, and makes their sources."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from reprlib import repr as shown
from typing import Any, Protocol

from .._errors import InputError, Place, misuse
from .._native import Source
from . import labels, mentions, records
from .mentions import Kind
from .nesting import Given, documents_of, entity_fields, exists
from .values import is_path, is_record, plain


class _HasList(Protocol):
    def tolist(self) -> Any: ...


Annotation = str | os.PathLike[str] | Iterable[Any] | _HasList
"""A path, a list of documents, or one document."""


@dataclass
class _Input:
    """An input in memory."""

    position: int
    name: str
    value: Any
    unit: str
    """What the options say that its spans count. It is empty if they do not say."""
    documents: list[Any] = field(default_factory=list)

    @property
    def is_exclusive(self) -> bool:
        return self.unit.endswith("exclusive")


@dataclass(frozen=True)
class _Call:
    options: Mapping[str, Any]
    count: int
    first: int
    is_update: bool

    def place(self, held: _Input, document: int) -> Place:
        return Place(held.name, self.first + document + 1)

    def first_number(self, lists: Sequence[_Input]) -> int | None:
        """Documents are named by their numbers if all inputs are lists. Beside others, they pair by order."""
        return self.first if len(lists) == self.count else None


def span_unit(options: Mapping[str, Any], is_key: bool) -> str:
    return options.get("key_spans" if is_key else "response_spans") or options.get("spans") or ""


def sources(
    given: Given, options: Mapping[str, Any], first: int = 0, is_update: bool = False, is_checking: bool = False
) -> list[Source]:
    """Lists pair by position and are numbered from `first`. An update is one document, and a check takes any path."""
    call = _Call(options, len(given), first, is_update)
    made = {}
    inputs = []
    for position, (name, value) in enumerate(given):
        if not is_path(value):
            inputs.append(_Input(position, name or str(position + 1), value, span_unit(options, position == 0)))
        elif not isinstance(os.fspath(value), str):
            raise Place(shown(value)).refusal("a path of bytes is not read", "give the path as a str")
        elif isinstance(value, str) and not (is_checking or value == "-" or exists(value)):
            remedy = "a string is always a path; parse a model's answer or a file's content first, as json.loads does"
            raise Place(value if len(value) < 200 else shown(value)).refusal("there is no such file", remedy, code="io")
        else:
            made[position] = Source.path(value, name if name not in ("key", "response") else None)
    made |= _usual_sources(inputs, call) or _judged_sources(inputs, call)
    return [made[position] for position in range(len(given))]


def _usual_sources(inputs: Sequence[_Input], call: _Call) -> dict[int, Source] | None:
    """The quick way, for lists that plainly hold spans. `Scorer.update` has tried it already."""
    if call.is_update:
        return None
    made = {}
    counts = set()
    for held in inputs:
        for documents in (held.value, [held.value]):
            if source := Source.usual(documents, held.name, call.first_number(inputs), held.is_exclusive):
                made[held.position] = source
                counts.add(len(documents))
                break
    if len(made) < len(inputs) or len(counts) > 1:
        return None
    _check_units(inputs, call)
    return made


def _judged_sources(inputs: Sequence[_Input], call: _Call) -> dict[int, Source]:
    _check_indexes(inputs)
    places = [Place(held.name) for held in inputs]
    values = [plain(held.value, place) for held, place in zip(inputs, places, strict=True)]
    lists: list[_Input] = []
    dicts: list[_Input] = []
    for held, documents in zip(inputs, documents_of(values, places, call.is_update), strict=True):
        held.documents = documents
        (dicts if any(map(is_record, documents)) else lists).append(held)
    made = _list_sources(lists, call)
    for held in dicts:
        fields = entity_fields(call.options)
        made[held.position] = records.source(held.documents, held.name, held.unit, fields, is_beside_lists=bool(lists))
    return made


def _check_indexes(inputs: Sequence[_Input]) -> None:
    """pandas pairs the rows of Series by their index, and lists pair by position. The two must not differ."""
    series = [held for held in inputs if hasattr(getattr(held.value, "index", None), "tolist")]
    for held in series[1:]:
        if held.value.index.tolist() != series[0].value.index.tolist():
            remedy = "put them in one order with response.reindex(key.index), or pair by position with .tolist()"
            raise Place(held.name).refusal("the indexes of the Series differ", remedy, code="unpaired-document")


def _check_units(lists: Sequence[_Input], call: _Call) -> None:
    """Without a text, characters can only be compared with characters."""
    by_characters = [held for held in lists if held.unit.startswith("char")]
    if 0 < len(by_characters) < call.count:
        message = f"{by_characters[0].name} counts characters, but has no text"
        raise misuse(message, "give dicts with `text` and `clusters`")


def _list_sources(lists: Sequence[_Input], call: _Call) -> dict[int, Source]:
    _check_units(lists, call)
    examples = _read_lists(lists, call)
    if len(lists) == call.count and len({len(held.documents) for held in lists}) > 1:
        counts = ", ".join(f"{held.name} has {len(held.documents)}" for held in lists)
        message = f"the numbers of documents differ: {counts}"
        remedy = "give [] for a document without entities"
        raise InputError({"code": "unpaired-document", "message": message, "remedy": remedy})
    if examples.keys() <= {Kind.SPAN}:
        return {held.position: _span_source(held, call.first_number(lists), held.is_exclusive) for held in lists}
    if Kind.LABELS in examples:
        return _label_sources(lists, call)
    return _name_sources(lists, Kind.GAPS in examples, call)


def _read_lists(lists: Sequence[_Input], call: _Call) -> dict[Any, Any]:
    """Checks each document and drops its padding. Gives the kinds of mentions, each with an example."""
    examples: dict[Any, Any] = {}
    for held in lists:
        for number, document in enumerate(held.documents):
            place = call.place(held, number)
            if labels.are_labels(document):
                held.documents[number] = labels.checked(document, place)
                examples.setdefault(Kind.LABELS, document)
            else:
                held.documents[number] = mentions.without_padding(document, place, held.is_exclusive)
                examples = mentions.kinds(held.documents[number], place) | examples
            _check_one_kind(examples, place, is_beside_others=len(lists) < call.count)
    return examples


def _check_one_kind(examples: Mapping[Any, Any], place: Place, is_beside_others: bool) -> None:
    """Mentions of different kinds never match, and only spans can match those of a file or a dict."""
    is_mixed = len(examples) > 1 and not examples.keys() <= {Kind.SPAN, Kind.GAPS}
    if is_mixed or (is_beside_others and not examples.keys() <= {Kind.SPAN}):
        described = []
        for kind, example in examples.items():
            described.append(f"{shown(example)} is {kind.value if isinstance(kind, Kind) else 'a name'}")
        message = (
            "the mentions are not of one kind and shape"
            if is_mixed
            else "what is no span cannot match a file or a dict"
        )
        remedy = "write each mention as (first, last), or give labels or names of one shape on every side"
        raise place.refusal(f"{message}: {'; '.join(described[:3])}", remedy, code="span")


def _span_source(held: _Input, first: int | None, is_exclusive: bool) -> Source:
    if source := Source.spans(held.documents, held.name, first, is_exclusive):
        return source
    if held.unit.startswith("char"):
        raise Place(held.name).refusal("a span is reversed, empty or not whole", "correct it or leave it out", "span")
    # A span is broken. The reader of JSON refuses it, lists it or drops it, as the command asks.
    written = []
    for number, entities in enumerate(held.documents):
        written.append({"clusters": entities} if first is None else {"doc_key": first + number, "clusters": entities})
    return records.json_source(written, held.name)


def _label_sources(lists: Sequence[_Input], call: _Call) -> dict[int, Source]:
    if not call.is_update:
        labels.refuse_unrepeated_strings([document for held in lists for document in held.documents])
    drops_singletons = call.options.get("singletons") == "drop"
    for number in range(len(lists[0].documents)):
        # A side without labels has no mentions.
        sides = [held for held in lists if isinstance(held.documents[number], labels.Labels)]
        if sides:
            found = labels.entities_of([held.documents[number] for held in sides], drops_singletons)
            for held, entities in zip(sides, found, strict=True):
                held.documents[number] = entities
    return {held.position: _span_source(held, call.first, is_exclusive=False) for held in lists}


def _name_sources(lists: Sequence[_Input], are_spans: bool, call: _Call) -> dict[int, Source]:
    """Names, and spans among which some have gaps, are only equal or not. Their entities have no ids."""
    match = call.options.get("match") or ("head" if call.options.get("preset") == "corefud" else "exact")
    unmet = None
    if match != "exact":
        unmet = f"--match {match}"
    elif call.options.get("scope") == "corpus":
        unmet = "--scope corpus"
    elif not are_spans and len({held.is_exclusive for held in lists}) > 1:
        unmet = "another unit for one side's spans"
    if unmet:
        message = f"these mentions can only be compared exactly and within a document, so {unmet} cannot apply"
        remedy = "do without it, or give dicts or files whose mentions are (first, last)"
        raise Place(lists[0].name).refusal(message, remedy, code="missing-layer")
    ids: dict[Any, str] = {}
    made = {}
    for held in lists:
        written = []
        for number, entities in enumerate(held.documents):
            place = call.place(held, number)
            if are_spans:
                entities = mentions.as_words(entities, place, held.is_exclusive)
            written.append({"doc_key": call.first + number, "clusters": mentions.as_ids(entities, place, ids)})
        made[held.position] = records.json_source(written, held.name)
    return made
