"""Documents that are a label for each mention. Mentions with the same label are one entity.

A mention becomes the span of its position: `[0, 1, None, 0]` is `[[(0, 0), (3, 3)], [(1, 1)]]`.
A *side* is one input's labels for a document. The sides are read together, since their padding must agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from reprlib import repr as short_repr
from typing import Any

from .._errors import Place, unpaired_error
from .arguments import Role
from .call import Call, MemoryInput
from .values import CONTAINER_TYPES, GIVE_ENTITIES, SIMPLE_TYPES, STRING_ID, Entities

_IGNORED = -100
"""PyTorch's label for a position that does not count."""

_NOISE_OR_PADDING = -1
"""Padding for some, and for scikit-learn a mention that is in no cluster."""

_REMEDY = f"{GIVE_ENTITIES}; or number entities' labels from 0, with None for no mention and -100 for padding"


@dataclass(frozen=True)
class Labels:
    """One input's labels for one document."""

    place: Place
    values: Sequence[Any]

    def positions(self, label: int, length: int) -> list[int]:
        """Where `label` is among the first `length` values."""
        # Most documents have no padding, and this finds that out much faster than the loop.
        if label not in self.values:
            return []
        return [position for position in range(length) if self.values[position] == label]


def look_like_labels(document: Any) -> bool:
    """Whether it is a flat list that is not empty."""
    return isinstance(document, list | tuple) and len(document) > 0 and CONTAINER_TYPES.isdisjoint(map(type, document))


def parse_labels(values: Sequence[Any], place: Place) -> Labels:
    """Refuses what is more likely something else: words, tags, scores, a mask, or mentions."""
    # Checking each distinct label once is faster, but other types may not be hashable.
    are_simple = SIMPLE_TYPES.issuperset(map(type, values))
    to_check = dict.fromkeys(values) if are_simple else values
    for value in to_check:
        if not _is_label(value):
            message = f"{short_repr(value)} is no label: that is a number from 0, or an id such as 'e1'"
            raise place.refusal(message, _REMEDY)
    return Labels(place, values)


def _is_label(value: Any) -> bool:
    if type(value) is int:
        return value >= 0 or value in (_IGNORED, _NOISE_OR_PADDING)
    if type(value) is str:
        return STRING_ID.fullmatch(value) is not None
    return value is None


def replace_by_entities(lists: Sequence[MemoryInput], call: Call) -> None:
    """Replaces each `Labels` by its entities. The lists have equally many documents, and some are labels."""
    if not call.is_update:
        _check_some_string_repeats(lists)
    drops_singletons = call.options.get("singletons") == "drop"
    for position in range(len(lists[0].documents)):
        # Any other document has no mentions, and stays as it is.
        labelled = [memory_input for memory_input in lists if isinstance(memory_input.documents[position], Labels)]
        if not labelled:
            continue
        sides = [memory_input.documents[position] for memory_input in labelled]
        is_against_key = labelled[0].role is Role.KEY
        entities_of_sides = _entities_of_sides(sides, drops_singletons, is_against_key)
        for memory_input, entities in zip(labelled, entities_of_sides, strict=True):
            memory_input.documents[position] = entities


def _check_some_string_repeats(lists: Sequence[MemoryInput]) -> None:
    """Strings that never repeat are names of something: of folders, of documents, or of one entity's mentions."""
    documents: list[Labels] = []
    for memory_input in lists:
        documents.extend(document for document in memory_input.documents if isinstance(document, Labels))
    if all(map(_are_distinct_strings, documents)):
        first = documents[0]
        raise first.place.refusal(f"no string in {short_repr(first.values)} repeats, as labels would", _REMEDY)


def _are_distinct_strings(labels: Labels) -> bool:
    return set(map(type, labels.values)) == {str} and len(set(labels.values)) == len(labels.values)


def _entities_of_sides(sides: Sequence[Labels], drops_singletons: bool, is_against_key: bool) -> list[Entities]:
    """Each side's entities in one document. Where the first side has -100, no side has a mention."""
    length = _shared_length(sides)
    # Noise would be singletons, so without those it does not matter what -1 means.
    if not drops_singletons:
        _check_minus_one(sides, length)
    ignored = set(sides[0].positions(_IGNORED, length))
    entities = []
    for side in sides:
        _check_ignored_positions(side, ignored, length, is_against_key)
        entities.append(_group_by_label(side, ignored))
    return entities


def _shared_length(sides: Sequence[Labels]) -> int:
    """The length of the shortest side. The others may only go on with -100."""
    length = min(len(side.values) for side in sides)
    for side in sides:
        if any(label != _IGNORED for label in side.values[length:]):
            counts = ", ".join(f"{labels.place.name} has {len(labels.values)}" for labels in sides)
            remedy = "give None for a word that is no mention; if these are entities, name each mention once"
            raise unpaired_error(f"the numbers of labels differ: {counts}", remedy)
    return length


def _check_minus_one(sides: Sequence[Labels], length: int) -> None:
    """-1 is padding only where it ends the labels of several sides alike. Anywhere else it is refused."""
    positions_by_side = [side.positions(_NOISE_OR_PADDING, length) for side in sides]
    padding_length = min(map(len, positions_by_side)) if len(sides) > 1 else 0
    padding_positions = list(range(length - padding_length, length))
    for side, positions in zip(sides, positions_by_side, strict=True):
        if positions != padding_positions:
            message = "the label -1 could be padding, or a mention that is in no cluster, as scikit-learn's noise is"
            remedy = "write -100 for padding or None for no mention, and give each lone mention a label of its own"
            raise side.place.refusal(message, remedy)


def _check_ignored_positions(side: Labels, ignored: set[int], length: int, is_against_key: bool) -> None:
    """Annotators must have -100 at the same positions as the first side, which are `ignored`. A response is freer."""
    padded = set(side.positions(_IGNORED, length))
    if not is_against_key:
        disagreements = ignored ^ padded
    elif padded:
        # A response's further -100 is a mention that it missed.
        disagreements = ignored - padded
    else:
        # A response may predict something for every position, also those that the key leaves out.
        disagreements = set()
    if disagreements:
        message = f"only one side has -100 at position {min(disagreements)}, which could mean padding or no mention"
        raise side.place.refusal(message, "pad the same positions on all sides, and give None for no mention")


def _group_by_label(side: Labels, ignored: set[int]) -> Entities:
    values = list(side.values)
    for position in ignored:
        values[position] = None
    by_label: dict[Any, list[tuple[int, int]]] = {}
    for position, label in enumerate(values):
        by_label.setdefault(label, []).append((position, position))
    for no_entity in (None, _IGNORED, _NOISE_OR_PADDING):
        by_label.pop(no_entity, None)
    return list(by_label.values())
