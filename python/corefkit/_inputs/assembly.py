"""Takes the inputs of one call through every step, and makes their sources."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from .._errors import InputError, Place, misuse
from .._native import Source
from . import entities, labels, matching, records
from .entities import BrokenSpan, Document
from .nesting import Held, documents_of
from .several import Given
from .strings import is_content
from .units import counts_characters, named_unit, span_unit
from .values import Converter, is_path, is_record, shown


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
    documents: list[Any] = field(default_factory=list)

    @property
    def is_first(self) -> bool:
        """The key comes first, in the functions that have one."""
        return self.position == 0


@dataclass(frozen=True)
class _Call:
    """What holds for all inputs."""

    options: Mapping[str, Any]
    count: int
    has_key: bool
    first: int
    is_update: bool
    is_checking: bool

    def is_exclusive(self, held: _Input) -> bool:
        return span_unit(self.options, held.is_first).endswith("exclusive")

    def place(self, held: _Input, document: int) -> Place:
        return Place(held.name, self.first + document + 1)

    def first_number(self, lists: Sequence[_Input]) -> int | None:
        """Documents are named by their numbers if all inputs are lists. Beside others, they pair by order."""
        return self.first if len(lists) == self.count else None

    @property
    def drops_singletons(self) -> bool:
        default = "drop" if self.options.get("preset") == "corefud" else "keep"
        return (self.options.get("singletons") or default) == "drop"

    @property
    def match(self) -> str:
        return self.options.get("match") or ("head" if self.options.get("preset") == "corefud" else "exact")


def sources(
    given: Given, options: Mapping[str, Any], first: int = 0, is_update: bool = False, is_checking: bool = False
) -> list[Source]:
    """Lists pair by position and are numbered from `first`.

    With `is_update`, a list is one document. With `is_checking`, broken spans are left for the native side to report.
    """
    has_key = bool(given) and given[0][0] == "key"
    call = _Call(options, len(given), has_key, first, is_update, is_checking)
    made = {}
    inputs = []
    for position, (name, value) in enumerate(given):
        if is_path(value):
            made[position] = _path_source(value, name, Place(name or str(position + 1)))
        else:
            inputs.append(_Input(position, name or str(position + 1), value))
    if inputs:
        labels.refuse_other_order([held.value for held in inputs], Place(inputs[-1].name))
        made |= _usual_dicts(inputs, call) or _usual_lists(inputs, call) or _judged_sources(inputs, call)
    return [made[position] for position in range(len(given))]


def _path_source(path: Any, name: str | None, place: Place) -> Source:
    if not isinstance(os.fspath(path), str):
        raise place.refusal("a path of bytes is not read", "give the path as a str")
    if isinstance(path, str) and is_content(path):
        message = f"a string is taken for a path, and {shown(path)} looks like a file's content or a model's answer"
        raise place.refusal(message, "parse it into lists, as json.loads does, or save it and give the file's path")
    return Source.path(path, name if name not in ("key", "response") else None)


def _usual_dicts(inputs: Sequence[_Input], call: _Call) -> dict[int, Source] | None:
    made = {}
    for held in inputs:
        source = records.usual_source(held.value, held.name, call.is_exclusive(held))
        if source is None:
            return None
        made[held.position] = source
    return made


def _usual_lists(inputs: Sequence[_Input], call: _Call) -> dict[int, Source] | None:
    """The quick way, for inputs that plainly hold spans. `Scorer.update` has tried it already."""
    if call.is_update:
        return None
    made = {}
    for held in inputs:
        source = Source.usual(held.value, held.name, call.first_number(inputs), call.is_exclusive(held))
        if source is None:
            return None
        made[held.position] = source
    if len({source.documents for source in made.values()}) > 1:
        return None
    _check_units(inputs, call)
    return made


def _judged_sources(inputs: Sequence[_Input], call: _Call) -> dict[int, Source]:
    converter = Converter()
    plain = [Held(Place(held.name), converter.plain(held.value, Place(held.name))) for held in inputs]
    lists = []
    dicts = []
    for held, documents in zip(inputs, documents_of(plain, call.is_update), strict=True):
        held.documents = documents
        if any(map(is_record, documents)):
            dicts.append(held)
        else:
            lists.append(held)
    made = _list_sources(lists, call) if lists else {}
    for held in dicts:
        places = [call.place(held, number) for number in range(len(held.documents))]
        unit = named_unit(call.options, held.is_first)
        made[held.position] = records.source(held.documents, places, unit, is_beside_lists=bool(lists))
    return made


def _check_units(lists: Sequence[_Input], call: _Call) -> None:
    """Without a text, characters can only be compared with characters."""
    by_characters = [held for held in lists if counts_characters(call.options, held.is_first)]
    if by_characters and len(by_characters) < call.count:
        message = f"{by_characters[0].name} counts characters, but has no text"
        raise misuse(message, "give dicts with `text` and `clusters`")


def _check_counts(lists: Sequence[_Input]) -> None:
    if len({len(held.documents) for held in lists}) > 1:
        counts = ", ".join(f"{held.name} has {len(held.documents)}" for held in lists)
        message = f"the numbers of documents differ: {counts}"
        remedy = "give [] for a document without entities"
        raise InputError({"code": "unpaired-document", "message": message, "remedy": remedy})


def _list_sources(lists: Sequence[_Input], call: _Call) -> dict[int, Source]:
    corpora = _read_lists(lists, call)
    _check_units(lists, call)
    first = call.first_number(lists)
    documents = [document for corpus in corpora for document in corpus]
    has_names = any(document.names for document in documents)
    _check_faults(documents, call, has_names)
    if has_names:
        _check_names_suffice(documents, lists, call)
    # Equal names get one id, whichever input they are in.
    ids: dict[Any, str] = {}
    made = {}
    for held, corpus in zip(lists, corpora, strict=True):
        if has_names:
            made[held.position] = _source_of_names(corpus, held.name, call.first, ids)
        elif any(document.fault for document in corpus):
            made[held.position] = _source_with_faults(corpus, held.name, first, call.is_exclusive(held))
        else:
            source = Source.spans([document.entities for document in corpus], held.name, first)
            assert source is not None, "every span was checked"
            made[held.position] = source
    return made


def _read_lists(lists: Sequence[_Input], call: _Call) -> list[list[Document]]:
    """Each input's documents, whether they were entities or labels."""
    count = max(len(held.documents) for held in lists)
    read: list[dict[int, Document]] = [{} for _ in range(count)]
    labelled: list[dict[int, labels.Labels]] = [{} for _ in range(count)]
    for held in lists:
        for number, document in enumerate(held.documents):
            place = call.place(held, number)
            if labels.are_labels(document):
                labelled[number][held.position] = labels.checked(document, place)
            else:
                read[number][held.position] = entities.read(document, place, call.is_exclusive(held))
    if len(lists) == call.count:
        _check_counts(lists)
    all_labels = [list(sides.values()) for sides in labelled if sides]
    if not call.is_update:
        labels.refuse_unrepeated_strings([side for sides in all_labels for side in sides])
    # Noise would be singletons, so without those it does not matter what -1 means.
    may_drop_minus_one = call.drops_singletons or labels.is_minus_one_padding(all_labels)
    for documents, sides in zip(read, labelled, strict=True):
        matching.check(list(documents.values()))
        if sides:
            _check_labels_fit(next(iter(sides.values())), list(documents.values()), lists, call)
            found = labels.entities_of(list(sides.values()), call.has_key and 0 in sides, may_drop_minus_one)
            for (position, side), spans in zip(sides.items(), found, strict=True):
                documents[position] = Document(side.place, list(spans), has_spans=True)
    return [[read[number][held.position] for number in range(len(held.documents))] for held in lists]


def _check_labels_fit(side: labels.Labels, others: Sequence[Document], lists: Sequence[_Input], call: _Call) -> None:
    """Labels do not say where their mentions are. They fit spans only if those are the labels' positions."""
    fits = len(lists) == call.count
    for other in others:
        fits = fits and not other.names and not other.fault and not counts_characters(call.options, is_key=True)
        for entity in other.entities:
            fits = fits and all(first == last < len(side.values) for first, last in entity)
    if not fits:
        message = f"{shown(side.values)} is read as labels, which do not say which mentions of the other input they are"
        raise side.place.refusal(message, "give labels on every side, or entities of (first, last) words on every side")


def _check_faults(documents: Sequence[Document], call: _Call, has_names: bool) -> None:
    """The native side drops or lists broken spans, where it is asked to and can read them as JSON."""
    is_asked = call.is_checking or call.options.get("repair")
    if is_asked and not has_names and not counts_characters(call.options, is_key=True):
        return
    for document in documents:
        if document.fault:
            remedy = "write (first, last), counting from 0, and pad with (-1, -1); a pair that is only a name needs"
            raise document.place.refusal(document.fault, f"{remedy} a tag, as in ('m', 5, 4)", code="span")


def _check_names_suffice(documents: Sequence[Document], lists: Sequence[_Input], call: _Call) -> None:
    """Names have no place in a text, and their entities have no ids."""
    if len(lists) < call.count:
        document = next(document for document in documents if document.names)
        message = f"the mention {shown(document.names[0])} is no span"
        raise document.place.refusal(message, "beside a file or a dict, write (first, last)", code="span")
    if call.options.get("scope") == "corpus":
        message = "--scope corpus needs entity ids that hold across documents, and lists have none"
        raise documents[0].place.refusal(message, "join the documents into one", code="missing-layer")
    do_units_differ = len({call.is_exclusive(held) for held in lists}) > 1
    if call.match == "exact" and not do_units_differ:
        return
    for document in documents:
        for name in document.names:
            # Spans were made inclusive, also those with gaps. Other numbers in a name were not.
            if call.match != "exact" and (document.has_spans or matching.has_extent(name)):
                option = f"--match {call.match}"
            elif isinstance(name, tuple) and matching.has_extent(name):
                option = "another unit for one side's spans"
            else:
                continue
            message = f"the mention {shown(name)} can only be compared exactly, so {option} cannot apply"
            raise document.place.refusal(message, "write each mention as (first, last)", code="missing-layer")


def _source_of_names(corpus: Sequence[Document], name: str, first: int, ids: dict[Any, str]) -> Source:
    """As scorch's JSON, whose mentions are names."""
    written = []
    for number, document in enumerate(corpus, first):
        clusters = {}
        for index, entity in enumerate(document.entities):
            for mention in entity:
                if mention not in ids:
                    ids[mention] = f"{mention!r} #{len(ids)}"
            clusters[index] = [ids[mention] for mention in entity]
        written.append({"doc_key": number, "clusters": clusters})
    return records.json_source(written, name)


def _source_with_faults(corpus: Sequence[Document], name: str, first: int | None, is_exclusive: bool) -> Source:
    """As JSON in the options' unit, whose reader reports each broken span."""
    written = []
    for number, document in enumerate(corpus):
        clusters = [[_as_given(span, is_exclusive) for span in entity] for entity in document.entities]
        record: dict[str, Any] = {"clusters": clusters}
        if first is not None:
            record["doc_key"] = first + number
        written.append(record)
    return records.json_source(written, name)


def _as_given(span: entities.Span | BrokenSpan, is_exclusive: bool) -> tuple[Any, Any]:
    if isinstance(span, BrokenSpan):
        return span.start, span.end
    first, last = span
    return first, last + 1 if is_exclusive else last
