"""Documents that are a label for each mention. Mentions with the same label are one entity."""

from collections.abc import Sequence
from dataclasses import dataclass
from reprlib import repr as shown
from typing import Any

from .._errors import InputError, Place
from .mentions import Entities
from .values import ENTITIES, ID, NESTED_TYPES, SIMPLE_TYPES

_IGNORED = -100
"""PyTorch's label for a position that does not count."""

_NOISE_OR_PADDING = -1
"""Padding for some, and for scikit-learn a mention that is in no cluster."""

_REMEDY = f"{ENTITIES}; or number entities' labels from 0, with None for no mention and -100 for padding"


@dataclass(frozen=True)
class Labels:
    """One input's labels for one document."""

    place: Place
    values: Sequence[Any]

    def positions(self, label: int, length: int) -> list[int]:
        if label not in self.values:
            return []
        return [position for position in range(length) if self.values[position] == label]


def are_labels(document: Any) -> bool:
    return isinstance(document, list | tuple) and len(document) > 0 and NESTED_TYPES.isdisjoint(map(type, document))


def checked(values: Sequence[Any], place: Place) -> Labels:
    """Refuses what is more likely something else: words, tags, scores, a mask, or mentions."""
    are_hashable = SIMPLE_TYPES.issuperset(map(type, values))
    for label in dict.fromkeys(values) if are_hashable else values:
        is_number = type(label) is int and (label >= 0 or label in (_IGNORED, _NOISE_OR_PADDING))
        if not (label is None or is_number or (type(label) is str and ID.fullmatch(label))):
            message = f"{shown(label)} is no label: that is a number from 0, or an id such as 'e1'"
            raise place.refusal(message, _REMEDY)
    return Labels(place, values)


def refuse_unrepeated_strings(documents: Sequence[Any]) -> None:
    """Strings that never repeat are names of something: of folders, of documents, or of one entity's mentions."""
    found = [document for document in documents if isinstance(document, Labels)]
    for labels in found:
        if set(map(type, labels.values)) != {str} or len(set(labels.values)) < len(labels.values):
            return
    raise found[0].place.refusal(f"no string in {shown(found[0].values)} repeats, as labels would", _REMEDY)


def entities_of(sides: Sequence[Labels], drops_singletons: bool) -> list[Entities]:
    """Each side's entities in one document. A mention is the span of its position."""
    length = _shared_length(sides)
    ignored = sides[0].positions(_IGNORED, length)
    # Noise would be singletons, so without those it does not matter what -1 means.
    if not drops_singletons:
        _check_minus_one(sides, length)
    result = []
    for labels in sides:
        padded = labels.positions(_IGNORED, length)
        contested = set(ignored) ^ set(padded)
        if sides[0].place.name == "key":
            # A response may miss a mention, or predict something for every position, also those left out.
            contested = contested - set(padded) if padded else set()
        if contested:
            message = f"only one side has -100 at position {min(contested)}, which could mean padding or no mention"
            raise labels.place.refusal(message, "pad the same positions on all sides, and give None for no mention")
        values = list(labels.values)
        for position in ignored:
            values[position] = None
        entities: dict[Any, list[tuple[int, int]]] = {}
        for position, label in enumerate(values):
            entities.setdefault(label, []).append((position, position))
        for no_entity in (None, _IGNORED, _NOISE_OR_PADDING):
            entities.pop(no_entity, None)
        result.append(list(entities.values()))
    return result


def _shared_length(sides: Sequence[Labels]) -> int:
    """One side may be padded further than another."""
    length = min(len(labels.values) for labels in sides)
    if any(label != _IGNORED for labels in sides for label in labels.values[length:]):
        counts = ", ".join(f"{labels.place.name} has {len(labels.values)}" for labels in sides)
        message = f"the numbers of labels differ: {counts}"
        remedy = "give None for a word that is no mention; if these are entities, name each mention once"
        raise InputError({"code": "unpaired-document", "message": message, "remedy": remedy})
    return length


def _check_minus_one(sides: Sequence[Labels], length: int) -> None:
    """It is padding only where it ends the labels of several sides alike."""
    found = [labels.positions(_NOISE_OR_PADDING, length) for labels in sides]
    ending = list(range(length - min(map(len, found)), length)) if len(sides) > 1 else []
    for labels, positions in zip(sides, found, strict=True):
        if positions != ending:
            message = "the label -1 could be padding, or a mention that is in no cluster, as scikit-learn's noise is"
            remedy = "write -100 for padding or None for no mention, and give each lone mention a label of its own"
            raise labels.place.refusal(message, remedy)
