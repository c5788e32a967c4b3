"""Documents that are dicts, such as `{"doc_key": "a", "clusters": [[(0, 0), (4, 5)]]}`.

The native side knows the dialects of JSON, so a dict goes there nearly as it is. Only the fields that may hold its
entities are changed: they lose their padding.
"""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from .._errors import Place
from .._native import NativeInput
from .call import MemoryInput
from .jsonlines import json_input
from .padding import without_padding
from .values import GIVE_ENTITIES, SIMPLE_TYPES, is_container, leaves, make_plain


def dict_input(memory_input: MemoryInput, entity_fields: set[str]) -> NativeInput:
    """Among the dicts, an empty list stands for a document without entities."""
    is_exclusive = memory_input.unit.is_exclusive
    records = []
    for number, document in enumerate(memory_input.documents, 1):
        place = Place(memory_input.name, number)
        if isinstance(document, Mapping):
            records.append(_clean_record(document, entity_fields, place, is_exclusive))
        elif is_container(document) and not document:
            records.append({"clusters": []})
        else:
            raise place.refusal("its documents are not all of one form", "give only dicts, spaCy Docs or lists")
    return json_input(records, memory_input.name)


def _clean_record(
    document: Mapping[Any, Any], entity_fields: set[str], place: Place, is_exclusive: bool
) -> dict[Any, Any]:
    if not any(isinstance(field, str) for field in document):
        remedy = "if it maps ids to entities or to documents, give list(mapping.values())"
        raise place.refusal("a dict needs a field such as 'clusters'", remedy, code="field")
    record = dict(document)
    for field in entity_fields & record.keys():
        record[field] = _clean_entities(field, record[field], place, is_exclusive)
    return record


def _clean_entities(field: str, value: Any, place: Place, is_exclusive: bool) -> Any:
    """The value of a field without its padding. A shape that is not known here is left to the native side."""
    # The fast path: the native side checks far sooner that these are plain spans without padding.
    if NativeInput.try_from_spans([value], place.name, None, is_exclusive) is not None:
        return value
    if isinstance(value, Mapping):
        return _clean_entities_by_id(field, value, place, is_exclusive)
    entities = make_plain(value, place)
    return without_padding(entities, place, is_exclusive) if _are_entities_of_spans(entities) else entities


def _clean_entities_by_id(field: str, by_id: Mapping[Any, Any], place: Place, is_exclusive: bool) -> dict[str, Any]:
    """For a field such as `{"e1": [(0, 0), (4, 5)]}`, or scorch's `{"e1": ["m1", "m2"]}`."""
    entities = make_plain(list(by_id.values()), place)
    if _are_entities_of_spans(entities):
        entities = without_padding(entities, place, is_exclusive)
    elif field == "clusters" and not SIMPLE_TYPES.issuperset(map(type, leaves(entities))):
        # An object would be written as its `str`, which may be its address or its words.
        raise place.refusal("in a dict, only strings and numbers can name mentions", GIVE_ENTITIES)
    return dict(zip(map(str, by_id), entities, strict=True))


def _are_entities_of_spans(value: Any) -> bool:
    """Whether it is containers exactly three deep: entities of mentions of offsets."""
    if not is_container(value) or not all(map(is_container, value)):
        return False
    for mention in chain.from_iterable(value):
        if not is_container(mention) or any(map(is_container, mention)):
            return False
    return True
