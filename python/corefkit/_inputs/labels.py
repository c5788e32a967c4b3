"""Documents that are a label for each mention. Mentions with the same label are one entity."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from .._errors import InputError, Place
from .padding import IGNORED, NOISE_OR_PADDING
from .strings import first_that_is_no_label
from .values import ENTITIES, hashable, is_nested, is_part_of_doc, shown

_NUMBER_THEM = "ids = {}; [ids.setdefault(label, len(ids)) for label in labels]"


@dataclass(frozen=True)
class Labels:
    """One input's labels for one document."""

    place: Place
    values: list[Any]


def are_labels(document: Any) -> bool:
    return is_nested(document) and len(document) > 0 and not any(map(is_nested, document))


def checked(document: Any, place: Place) -> Labels:
    """Refuses values that are more likely something else: words, scores, a mask, or mentions."""
    if isinstance(document, set | frozenset):
        raise place.refusal("labels pair by position, and a set has no order", f"give a list of labels, or {ENTITIES}")
    values = list(document)
    types = set(map(type, values))
    if bool in types:
        raise place.refusal("True and False are a mask, and name no entities", "give each mention its entity's number")
    distinct = dict.fromkeys(values if types == {int} else [hashable(value, place) for value in values])
    for label in distinct:
        _check_label(label, place, has_repeats=len(distinct) < len(values))
    word = first_that_is_no_label(dict.fromkeys(label for label in distinct if isinstance(label, str)))
    if word is not None:
        message = f"{shown(word)} looks like text: a list of words, tags or answers does not say where mentions are"
        remedy = f"{ENTITIES}; if these are entities' labels, use None for no mention and number them: {_NUMBER_THEM}"
        raise place.refusal(message, remedy)
    return Labels(place, values)


def _check_label(label: Any, place: Place, has_repeats: bool) -> None:
    if label is None or isinstance(label, str | Enum):
        return
    if isinstance(label, float):
        message = f"{label} is not a whole number, so it looks like a score and not like an entity's label"
        raise place.refusal(message, "give each mention its entity's number, as argmax does")
    if isinstance(label, int):
        if label < 0 and label not in (IGNORED, NOISE_OR_PADDING):
            message = f"the label {label} could be an entity, or padding"
            raise place.refusal(message, "number entities from 0, and pad with -100")
    elif is_part_of_doc(label) or isinstance(label, bytes) or not has_repeats:
        message = f"a list of {type(label).__name__} objects is not a document"
        raise place.refusal(message, f"{ENTITIES}; if these are entities' labels, number them: {_NUMBER_THEM}")


def refuse_unrepeated_strings(documents: Sequence[Labels]) -> None:
    """Strings that never repeat are names of something: of files, of documents, or of one entity's mentions."""
    for labels in documents:
        if not all(isinstance(label, str) for label in labels.values) or len(set(labels.values)) < len(labels.values):
            return
    if documents:
        message = f"no string in {shown(documents[0].values)} repeats, so these do not look like entities' labels"
        raise documents[0].place.refusal(message, f"{ENTITIES}; if these are labels, number them: {_NUMBER_THEM}")


def refuse_other_order(values: Sequence[Any], place: Place) -> None:
    """pandas pairs the rows of Series by their index, and lists pair by position. The two must not differ."""
    indexes = [value.index.tolist() for value in values if hasattr(getattr(value, "index", None), "tolist")]
    for index in indexes[1:]:
        if index == indexes[0] or len(index) != len(indexes[0]):
            continue
        is_one_unnamed = list(range(len(index))) in (index, indexes[0])
        if not is_one_unnamed or set(index) == set(indexes[0]):
            remedy = "put them in one order with response.reindex(key.index), or pair by position with .tolist()"
            raise place.refusal("the indexes of the Series differ", remedy, code="unpaired-document")


def is_minus_one_padding(documents: Sequence[Sequence[Labels]]) -> bool:
    """Whether -1 fills a batch: it only ends rows of one length, and the same rows at the same place on all sides."""
    lengths = set()
    real_lengths = set()
    for sides in documents:
        ends = set()
        for labels in sides:
            end = _length_without(NOISE_OR_PADDING, labels.values)
            if NOISE_OR_PADDING in labels.values[:end] or IGNORED in labels.values:
                return False
            lengths.add(len(labels.values))
            ends.add(end)
        if len(ends) != 1 or len(sides) < 2:
            return False
        real_lengths |= ends
    return len(lengths) == 1 and len(real_lengths) > 1


def entities_of(sides: Sequence[Labels], has_key: bool, may_drop_minus_one: bool) -> list[list[list[tuple[int, int]]]]:
    """Each side's entities in one document. A mention is the span of its position. The key is first, if any is."""
    _check_lengths(sides)
    result = []
    for labels in sides:
        if not may_drop_minus_one and NOISE_OR_PADDING in labels.values:
            message = "the label -1 could be padding, or a mention that is in no cluster, as scikit-learn's noise is"
            remedy = "write -100 for padding or None for no mention, and give each lone mention a label of its own"
            raise labels.place.refusal(message, remedy)
        ignored = _ignored_positions(labels, sides[0], has_key)
        entities: dict[Any, list[tuple[int, int]]] = {}
        for position, label in enumerate(labels.values):
            if position not in ignored:
                entities.setdefault(label, []).append((position, position))
        for no_entity in (None, IGNORED, NOISE_OR_PADDING):
            entities.pop(no_entity, None)
        result.append(list(entities.values()))
    return result


def _length_without(filler: int, values: Sequence[Any]) -> int:
    length = len(values)
    while length > 0 and values[length - 1] == filler:
        length -= 1
    return length


def _check_lengths(sides: Sequence[Labels]) -> None:
    """One side may be padded further than another."""
    shortest = min((len(labels.values) for labels in sides), default=0)
    if any(_length_without(IGNORED, labels.values) > shortest for labels in sides):
        counts = ", ".join(f"{labels.place.name} has {len(labels.values)}" for labels in sides)
        message = f"the numbers of labels differ: {counts}"
        remedy = "give None for a word that is no mention; if these are entities, name each mention once"
        raise InputError({"code": "unpaired-document", "message": message, "remedy": remedy})


def _ignored_positions(labels: Labels, first: Labels, has_key: bool) -> set[int]:
    """A model predicts something for every position, also for those that the key's -100 leaves out."""
    if labels is first or (IGNORED not in first.values and (has_key or IGNORED not in labels.values)):
        return set()
    contested = set()
    for position, (reference, label) in enumerate(zip(first.values, labels.values, strict=False)):
        if reference == IGNORED and label not in (IGNORED, None):
            contested.add(position)
        if not has_key and label == IGNORED and reference not in (IGNORED, None):
            contested.add(position)
    if contested and (not has_key or IGNORED in labels.values):
        message = f"only one side has -100 at position {min(contested)}, which could mean padding or no mention"
        remedy = "pad the same positions on all sides, and give None where only one side has no mention"
        raise labels.place.refusal(message, remedy)
    return contested
