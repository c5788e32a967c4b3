"""Names match if they are equal. This refuses names that could differ though they mean the same mention."""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from .entities import Characters, Document, Gapped
from .values import hashes_by_identity, is_number, shown, starts_with_span

_WRITE_SPANS = "write each mention as (first, last) on every side"


def check(sides: Sequence[Document]) -> None:
    """Checks the inputs' versions of one document."""
    if not any(side.names for side in sides):
        return
    sides = [side for side in sides if side.has_spans or side.names]
    if any(side.has_spans for side in sides):
        for side in sides:
            _refuse_near_spans(side)
    for one, other in itertools.combinations(sides, 2):
        _check_kinds(one, other)
        _check_texts(one, other)
        _check_identity(one, other)
        _check_tags(one, other)


def has_extent(name: Any) -> bool:
    """Whether a name seems to say where its mention begins and ends."""
    if isinstance(name, tuple | frozenset):
        return sum(map(is_number, name)) >= 2 or any(map(has_extent, name))
    return isinstance(name, Gapped | Characters | range)


def _refuse_near_spans(side: Document) -> None:
    """Beside spans, a name such as "zero-1" may be meant. A triple or a lone number is a span gone wrong."""
    for name in side.names:
        is_numeric = isinstance(name, tuple | frozenset) and all(map(_is_like_number, name))
        has_offsets = isinstance(name, tuple) and len(name) > 1 and is_number(name[0])
        if is_number(name) or is_numeric or has_offsets or isinstance(name, Characters | range):
            raise side.place.refusal(f"{shown(name)} is no span, but other mentions are", _WRITE_SPANS, code="span")


def _is_like_number(value: Any) -> bool:
    return is_number(value) or (isinstance(value, str) and value.isdigit())


def _kind(name: Any) -> Any:
    """Names of different kinds are never equal."""
    if isinstance(name, tuple):
        return tuple(map(_kind, name))
    return type(name)


def _kinds(side: Document) -> set[Any]:
    kinds = {_kind(name) for name in side.names}
    return kinds | {"span"} if side.has_spans else kinds


def _check_kinds(one: Document, other: Document) -> None:
    if _kinds(one).isdisjoint(_kinds(other)) and set(one.names).isdisjoint(other.names):
        message = f"its mentions, such as {_example(other)}, cannot match {one.place.name}'s, such as {_example(one)}"
        raise other.place.refusal(message, f"{_WRITE_SPANS}, or name them in the same way", code="span")


def _example(side: Document) -> str:
    return shown(next(mention for entity in side.entities for mention in entity))


def _check_texts(one: Document, other: Document) -> None:
    texts = {name.text for name in one.names if isinstance(name, Characters)}
    other_texts = {name.text for name in other.names if isinstance(name, Characters)}
    if not (texts <= other_texts or other_texts <= texts):
        message = f"its spaCy spans are in another text than {one.place.name}'s"
        remedy = "give the Docs, with the entities in doc.spans['coref_clusters_1'] and so on"
        raise other.place.refusal(message, remedy, code="text-differs")


def _identities(value: Any) -> Iterator[Any]:
    """The objects in a name that are equal only to themselves."""
    if value is None or isinstance(value, str | int | float | Characters | Gapped):
        return
    if hashes_by_identity(value):
        yield value
    elif isinstance(value, tuple | frozenset):
        for part in value:
            yield from _identities(part)
    elif dataclasses.is_dataclass(value):
        for part in dataclasses.fields(value):
            if part.compare:
                yield from _identities(getattr(value, part.name))
    else:
        # Whether such an object's hash uses a tensor is unknown, but it is likely.
        yield from (part for part in _attributes(value) if hasattr(part, "tolist") and hashes_by_identity(part))


def _attributes(value: Any) -> list[Any]:
    slots = [getattr(value, slot, None) for slot in getattr(value, "__slots__", ())]
    return [*slots, *getattr(value, "__dict__", {}).values()]


def _check_identity(one: Document, other: Document) -> None:
    """Objects without a value are fine if both sides draw on the same objects, and no side has a copy of one."""
    objects = {id(part): part for name in one.names for part in _identities(name)}
    other_objects = {id(part): part for name in other.names for part in _identities(name)}
    unshared = [part for key, part in objects.items() if key not in other_objects]
    other_unshared = [part for key, part in other_objects.items() if key not in objects]
    if not unshared or not other_unshared:
        return
    shares_some = len(unshared) < len(objects)
    if shares_some and _states(unshared).isdisjoint(_states(other_unshared)):
        return
    kind = type(other_unshared[0]).__name__
    message = f"its mentions depend on {kind} objects, which equal only themselves and are not {one.place.name}'s"
    remedy = f"{_WRITE_SPANS}, or use a frozen dataclass of ints and strings"
    raise other.place.refusal(message, remedy, code="span")


def _states(objects: Sequence[Any]) -> set[str]:
    states = set()
    for value in objects:
        state = value.tolist() if hasattr(value, "tolist") else _attributes(value)
        if state != []:
            states.add(repr(state))
    return states


def _check_tags(one: Document, other: Document) -> None:
    """In (start, end, tag), the tag may be a type, a score or an entity, which would keep equal spans apart."""
    tagged = {name[:2]: name for name in set(one.names).difference(other.names) if _may_have_tag(name)}
    if not tagged:
        return
    has_links = any(len(entity) > 1 for entity in one.entities + other.entities)
    is_entity_tagged = has_links and _is_tagged_by_entity(one) and _is_tagged_by_entity(other)
    known = set(one.names)
    for name in other.names:
        if name in known or not _may_have_tag(name) or name[:2] not in tagged:
            continue
        # Three whole numbers are more often (sentence, start, end).
        if is_entity_tagged or not all(type(part) is int for part in name):
            message = f"{shown(name)} and {one.place.name}'s {shown(tagged[name[:2]])} could be the same mention"
            remedy = f"{_WRITE_SPANS}; if the last part tells mentions apart, put it first"
            raise other.place.refusal(message, remedy, code="span")


def _may_have_tag(name: Any) -> bool:
    return isinstance(name, tuple) and len(name) > 2 and starts_with_span(name)


def _is_tagged_by_entity(side: Document) -> bool:
    """Whether all of an entity's mentions end alike, which a mention's end does not."""
    for entity in side.entities:
        if not all(map(_may_have_tag, entity)) or len({name[2:] for name in entity}) > 1:
            return False
    return True
