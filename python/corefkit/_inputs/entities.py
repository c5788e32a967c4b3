"""Documents that are lists of entities. Each mention becomes a span, or a name that is compared by its value."""

from dataclasses import dataclass, field
from typing import Any

from .._errors import Place
from .padding import is_padding, is_padding_value, without_padding
from .strings import is_wording
from .values import ENTITIES, hashable, is_nested, is_number, is_pair, is_part_of_doc, shown

_LAST_OFFSET = 2**32 - 3
"""The native side counts in 32 bits."""

Span = tuple[int, int]
"""The first and the last word."""


@dataclass(frozen=True, repr=False)
class Gapped:
    """A mention with gaps. Its parts are in order, and do not touch."""

    parts: tuple[Span, ...]

    def __repr__(self) -> str:
        return " + ".join(map(str, self.parts))


@dataclass(frozen=True)
class Characters:
    """A spaCy Span or Token. Their own equality asks for the same Doc object and label, which two sides seldom have."""

    start: int
    end: int
    text: str = field(repr=False)


@dataclass(frozen=True)
class BrokenSpan:
    """A pair that is reversed, half negative or not whole, as it was given."""

    start: Any
    end: Any


@dataclass
class Document:
    """One input's entities for one document."""

    place: Place
    entities: list[list[Any]] = field(default_factory=list)
    has_spans: bool = False
    names: list[Any] = field(default_factory=list)
    """The mentions that are not simple spans."""
    fault: str | None = None
    """What is wrong with the first broken span. Such spans stay in `entities`."""


def read(entities: Any, place: Place, is_exclusive: bool) -> Document:
    if not is_nested(entities):
        raise place.refusal(f"{shown(entities)} is not a document", f"{ENTITIES}; give [] if it has no entities")
    for entity in entities:
        if not is_nested(entity):
            raise place.refusal(f"{shown(entity)} is not an entity", ENTITIES)
    reader = _Reader(Document(place), is_exclusive)
    for entity in without_padding(list(entities), place, is_exclusive):
        mentions = [reader.mention(mention) for mention in entity if not is_padding_value(mention)]
        reader.document.entities.append(mentions)
    _check_plain_names(reader.document)
    return reader.document


@dataclass
class _Reader:
    document: Document
    is_exclusive: bool
    texts: dict[int, str] = field(default_factory=dict)
    """By the id of their Doc, since spaCy joins the text anew each time."""

    def mention(self, mention: Any) -> Any:
        if is_pair(mention):
            self.document.has_spans = True
            return self._span(mention)
        if isinstance(mention, frozenset) and mention and all(map(is_pair, mention)):
            self.document.has_spans = True
            return self._with_gaps(mention)
        name = self._name(mention)
        self.document.names.append(name)
        return name

    def _span(self, pair: Any) -> Any:
        start, end = pair
        fault = _fault(start, end, self.is_exclusive)
        if fault is None:
            return (start, end - 1) if self.is_exclusive else (start, end)
        self.document.fault = self.document.fault or f"the span {(start, end)} {fault}"
        return BrokenSpan(start, end)

    def _with_gaps(self, pairs: frozenset[Any]) -> Any:
        spans = [self._span(pair) for pair in pairs if not is_padding(pair)]
        if not spans:
            raise self.document.place.refusal(f"{shown(pairs)} has no words", "leave it out", code="span")
        for span in spans:
            if isinstance(span, BrokenSpan):
                return span
        parts: list[Span] = []
        for first, last in sorted(spans):
            if parts and first <= parts[-1][1] + 1:
                parts[-1] = (parts[-1][0], max(last, parts[-1][1]))
            else:
                parts.append((first, last))
        if len(parts) == 1:
            return parts[0]
        gapped = Gapped(tuple(parts))
        self.document.names.append(gapped)
        return gapped

    def _name(self, mention: Any) -> Any:
        place = self.document.place
        if mention is None or isinstance(mention, bool | float):
            raise place.refusal(f"{mention} is not a mention", "leave it out, or write (first, last)", code="span")
        if isinstance(mention, int) and mention < 0:
            raise place.refusal(f"{mention} could be a mention, or padding", "number mentions from 0, and pad with -1")
        if isinstance(mention, list | tuple | set) and _holds_mentions(mention):
            remedy = f"{ENTITIES}; a mention with gaps is a frozenset of spans"
            raise place.refusal(f"{shown(mention)} is a list of mentions, where one mention should be", remedy)
        if is_part_of_doc(mention):
            return self._characters(mention)
        return hashable(mention, place)

    def _characters(self, part: Any) -> Characters:
        if id(part.doc) not in self.texts:
            self.texts[id(part.doc)] = part.doc.text
        start = part.start_char if hasattr(part, "start_char") else part.idx
        return Characters(start, start + len(part.text), self.texts[id(part.doc)])


def _fault(start: Any, end: Any, is_exclusive: bool) -> str | None:
    if type(start) is not int or type(end) is not int:
        return "is not two whole numbers"
    if start < 0 or end < 0:
        return "has a negative offset"
    if end < start:
        return "is reversed"
    if end == start and is_exclusive:
        return "is empty, since its end is exclusive"
    return "is past the end of any text" if end > _LAST_OFFSET else None


def _holds_mentions(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(is_pair(part) or isinstance(part, list) for part in value)
    return not value or any(map(is_nested, value))


def _check_plain_names(document: Document) -> None:
    """A string or a number names one mention. Words do not: a text may have "her" many times."""
    seen = set()
    remedy = "write each mention as its (first, last) words, or give it an id of its own, such as 'm1'"
    for name in document.names:
        is_words = isinstance(name, tuple) and all(isinstance(part, str) for part in name)
        text = name[0] if is_words and len(name) == 1 else name
        if isinstance(text, str) and is_wording(text):
            message = f"{shown(name)} looks like a mention's words, which do not say where in the text it is"
            raise document.place.refusal(message, remedy)
        if is_words or isinstance(name, str | bytes) or is_number(name):
            if name in seen:
                message = f"{shown(name)} is there twice, so it does not name one mention"
                raise document.place.refusal(message, remedy)
            seen.add(name)
