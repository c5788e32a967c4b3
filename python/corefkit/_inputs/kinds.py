"""Finds out how a document's mentions are written. Mentions of different kinds never match, so a call has one kind.

(4, 5)                          MentionForm.SPAN
frozenset({(0, 0), (4, 5)})     MentionForm.GAPS
"m1"                            a name, of the kind `str`
("story", 4, 5)                 a name, of the kind `(str, int, int)`
"the cat"                       refused: words do not say which mention is meant
"""

import copy
from collections.abc import Mapping, Sequence
from enum import Enum
from itertools import chain
from reprlib import repr as short_repr
from typing import Any

from .._errors import InputError, Place
from .values import (
    GIVE_ENTITIES,
    STRING_ID,
    WRITE_SPANS,
    Entities,
    is_container,
    leaves,
    looks_like_entity,
    looks_like_span,
)


class MentionForm(Enum):
    """The kinds of mentions that are not names. The values are for messages."""

    SPAN = "a span"
    GAPS = "a span with gaps"
    LABELS = "read as labels"


MentionKind = MentionForm | type | tuple[type, ...] | frozenset[type]
"""A name's kind is its type, or the types of its parts."""

_MOST_EXAMPLES = 3
"""A message shows no more kinds than this."""


def find_kinds(entities: Entities, place: Place) -> dict[MentionKind, Any]:
    """The kinds of a document's mentions, each with an example. What cannot be a mention is refused."""
    mentions = list(chain.from_iterable(entities))
    types = set(map(type, mentions))
    if types in ({str}, {int}):
        _check_ids(mentions, place)
        return {types.pop(): mentions[0]}
    examples: dict[MentionKind, Any] = {}
    for mention in mentions:
        kind = MentionForm.SPAN if looks_like_span(mention) else _kind_of_non_span(mention, place)
        examples.setdefault(kind, mention)
    for kind, example in examples.items():
        if not isinstance(kind, MentionForm) and not _equals_its_copy(example):
            message = f"a {type(example).__name__} cannot name a mention, since it is not hashed by its value alone"
            raise place.refusal(message, f"{WRITE_SPANS}, or use a frozen dataclass of ints and strings", code="span")
    return examples


def check_kinds_can_match(examples: Mapping[MentionKind, Any], place: Place, is_beside_others: bool) -> None:
    """Only spans match spans with gaps, and only spans match the mentions of a file or a dict beside the lists."""
    if len(examples) > 1 and not examples.keys() <= {MentionForm.SPAN, MentionForm.GAPS}:
        raise _mismatch("the mentions are not of one kind and shape", examples, place)
    if is_beside_others and not examples.keys() <= {MentionForm.SPAN}:
        raise _mismatch("a mention that is no span cannot match those of a file or a dict", examples, place)


def _mismatch(message: str, examples: Mapping[MentionKind, Any], place: Place) -> InputError:
    descriptions = []
    for kind, example in examples.items():
        kind_in_words = kind.value if isinstance(kind, MentionForm) else "a name"
        descriptions.append(f"{short_repr(example)} is {kind_in_words}")
    remedy = "write each mention as (first, last), or give labels or names of one shape on every side"
    return place.refusal(f"{message}: {'; '.join(descriptions[:_MOST_EXAMPLES])}", remedy, code="span")


def _check_ids(names: Sequence[Any], place: Place) -> None:
    """Names that are all numbers or all strings must be ids, and each must occur once."""
    seen = set()
    for name in names:
        is_id = name >= 0 if type(name) is int else STRING_ID.fullmatch(name)
        if not is_id:
            message = f"{short_repr(name)} is no id, and a mention's words do not say where in the text it is"
            raise place.refusal(message, f"{WRITE_SPANS}, or give it an id such as 7 or 'm7'")
        if name in seen:
            raise place.refusal(f"{short_repr(name)} is there twice, so it does not name one mention", WRITE_SPANS)
        seen.add(name)


def _kind_of_non_span(mention: Any, place: Place) -> MentionKind:
    if type(mention) is tuple and len(mention) > 1 and type(mention[0]) is str and type(mention[-1]) is int:
        # The usual name, such as ("story", 4, 5), needs none of the checks below.
        return tuple(map(type, mention))
    if type(mention) is frozenset and mention and all(map(looks_like_span, mention)):
        return MentionForm.GAPS
    if mention is None or isinstance(mention, bool | float | bytes):
        raise place.refusal(f"{short_repr(mention)} is not a mention", WRITE_SPANS, code="span")
    if not is_container(mention):
        return type(mention)
    if type(mention) is set or looks_like_entity(mention):
        remedy = f"{GIVE_ENTITIES}; a mention with gaps is a frozenset of spans"
        raise place.refusal(f"{short_repr(mention)} is a list of mentions, where one mention should be", remedy)
    return _kind_of_compound_name(mention, place)


def _kind_of_compound_name(name: Any, place: Place) -> MentionKind:
    """The types of the parts of a name such as `(0, 4, 5)` or `("story", "m1")`."""
    parts = list(leaves(name))
    types = tuple(map(type, parts))
    if not any(map(_is_number_or_id, parts)):
        raise place.refusal(f"{short_repr(name)} has no number or id, and could be a mention's words", WRITE_SPANS)
    if type(name) is frozenset:
        return frozenset(types)
    # As a name, a span followed by a type, a score or an entity would not match the same span with another.
    begins_like_span = types[:2] == (int, int)
    if begins_like_span:
        is_sentence_and_span = set(types) == {int} and parts[-2] <= parts[-1]
        if not is_sentence_and_span:
            message = f"{short_repr(name)} is no span, and no (sentence, start, end)"
            raise place.refusal(message, f"{WRITE_SPANS}, or put a string first, as in ('story', 4, 5)", code="span")
    return types


def _is_number_or_id(part: Any) -> bool:
    return type(part) is int or (type(part) is str and STRING_ID.fullmatch(part) is not None)


def _equals_its_copy(mention: Any) -> bool:
    """Whether an equal name in another input would match it. A tensor would not, nor an object that holds one."""
    name = tuple(mention) if isinstance(mention, list) else mention
    try:
        return copy.deepcopy(name) in {name}
    except Exception:  # Each library refuses copying in its own way.
        return False
