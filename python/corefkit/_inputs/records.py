"""Dicts and spaCy Docs, which the native side reads as JSON."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._errors import Place
from .._native import Source
from .padding import is_padding, without_padding
from .values import ENTITIES, hashes_by_identity, is_doc, is_nested, is_number, is_pair, shown

_SIMPLE_TYPES = {str, int, type(None)}

_NUMBERED_GROUP = re.compile(r"(.*?)\d+")

_ENTITY_PREFIX = re.compile(r"^$|coref|cluster|chain|entit", re.IGNORECASE)


def json_source(records: Iterable[Any], name: str) -> Source:
    lines = [json.dumps(record) + "\n" for record in records]
    return Source.bytes("".join(lines).encode(), name)


def usual_source(annotation: Any, name: str, is_exclusive: bool) -> Source | None:
    """The quick way, for dicts that are as JSON would have them. None if they need judging."""
    documents = [annotation] if isinstance(annotation, dict) else annotation
    if not isinstance(documents, list) or not documents:
        return None
    if not all(isinstance(document, dict) and _is_usual(document, is_exclusive) for document in documents):
        return None
    try:
        return json_source(documents, name)
    except TypeError:
        # An offset is a NumPy scalar, or an entity is a set.
        return None


def _is_usual(document: dict[Any, Any], is_exclusive: bool) -> bool:
    has_entities = False
    for name, value in document.items():
        if not isinstance(name, str):
            return False
        if Source.is_unpadded(value, is_exclusive):
            has_entities = True
        elif not _is_text_or_numbers(value):
            return False
    return has_entities


def _is_text_or_numbers(value: Any) -> bool:
    """Whether it is a string, a whole number, a list of those, or a list of such lists."""
    if not isinstance(value, list):
        return type(value) in _SIMPLE_TYPES
    if _SIMPLE_TYPES.issuperset(map(type, value)):
        return True
    return all(isinstance(row, list) and _SIMPLE_TYPES.issuperset(map(type, row)) for row in value)


def source(documents: Sequence[Any], places: Sequence[Place], unit: str | None, is_beside_lists: bool) -> Source:
    """`unit` is what the options say that the spans count."""
    if all(map(is_doc, documents)):
        # Lists have no text to align by, so beside them a Doc's tokens are the words.
        unit = unit or ("word-inclusive" if is_beside_lists else "char-exclusive")
        return json_source(_from_docs(documents, places, unit), places[0].name)
    is_exclusive = unit is not None and unit.endswith("exclusive")
    records = []
    for document, place in zip(documents, places, strict=True):
        if isinstance(document, Mapping):
            records.append(_from_dict(document, place, is_exclusive))
        elif is_nested(document) and len(document) == 0:
            records.append({"clusters": []})
        else:
            message = "its documents are not all of one form: dicts, spaCy Docs or lists"
            raise place.refusal(message, "give every document in the same form")
    return json_source(records, places[0].name)


def _from_dict(document: Mapping[Any, Any], place: Place, is_exclusive: bool) -> dict[str, Any]:
    _refuse_mapping_of_ids(document, place)
    record = {}
    for name, value in document.items():
        if _holds_spans(value):
            value = without_padding(list(value), place, is_exclusive)
        elif isinstance(value, Mapping) and value and _holds_spans(list(value.values())):
            value = dict(zip(value, without_padding(list(value.values()), place, is_exclusive), strict=True))
        elif isinstance(value, Mapping) and name == "clusters":
            _refuse_objects(value, place)
        record[str(name)] = _json_value(value)
    return record


def _refuse_mapping_of_ids(document: Mapping[Any, Any], place: Place) -> None:
    """A document's entities lie three lists deep, or in an object of lists."""
    values = list(document.values())
    has_fields = any(isinstance(name, str) for name in document)
    if not values:
        raise place.refusal("an empty dict is not a document", "give [] for a document without entities")
    if all(is_nested(value) and value and all(map(_is_mention, value)) for value in values):
        message = "this dict has no field with entities, and seems to map each entity to its mentions"
        raise place.refusal(message, "give list(entities.values())")
    if all(is_number(value) or isinstance(value, str) for value in values):
        message = "this dict has no field with entities, and may map each mention to its entity"
        raise place.refusal(message, ENTITIES)
    if not has_fields:
        message = f"a document's fields are strings such as 'clusters', and {shown(next(iter(document)))} is not"
        raise place.refusal(message, "if it maps ids to entities or to documents, give list(mapping.values())")


def _is_mention(value: Any) -> bool:
    return is_pair(value) or isinstance(value, str | int)


def _holds_spans(value: Any) -> bool:
    """Whether a field is lists of lists of offsets."""
    if not is_nested(value):
        return False
    for entity in value:
        if not is_nested(entity):
            return False
        for mention in entity:
            if not (is_nested(mention) and (all(map(is_number, mention)) or is_padding(mention))):
                return False
    return True


def _refuse_objects(entities: Mapping[Any, Any], place: Place) -> None:
    """scorch's mentions are names, and an object's `str` may be its address or its words."""
    for entity in filter(is_nested, entities.values()):
        for mention in entity:
            if hashes_by_identity(mention) or not (is_nested(mention) or isinstance(mention, str | int | float)):
                raise place.refusal(f"{shown(mention)} cannot name a mention in a dict", ENTITIES)


def _json_value(value: Any) -> Any:
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if is_nested(value):
        return [item if type(item) in (str, int) else _json_value(item) for item in value]
    if isinstance(value, Mapping):
        return {str(name): _json_value(item) for name, item in value.items()}
    return str(value)


def _from_docs(docs: Sequence[Any], places: Sequence[Place], unit: str) -> list[dict[str, Any]]:
    groups = [_entity_groups(doc, place) for doc, place in zip(docs, places, strict=True)]
    if not any(groups):
        for doc, place in zip(docs, places, strict=True):
            _refuse_other_groups(doc, place)
    # The native side applies the options' unit to every record, so the offsets are written in it.
    past_end = 0 if unit.endswith("exclusive") else 1
    records = []
    for doc, names in zip(docs, groups, strict=True):
        entities = [doc.spans[name] for name in names]
        if unit.startswith("char"):
            clusters = [[(span.start_char, span.end_char - past_end) for span in entity] for entity in entities]
            records.append({"text": doc.text, "clusters": clusters})
        else:
            clusters = [[(span.start, span.end - past_end) for span in entity] for entity in entities]
            records.append({"tokens": [token.text for token in doc], "clusters": clusters})
    return records


def _entity_groups(doc: Any, place: Place) -> list[Any]:
    """The span groups that are entities: `coref_clusters…`, or else one numbered series such as `entity_1`."""
    names = [name for name in doc.spans if str(name).startswith("coref_clusters")]
    if not names:
        names = [name for name in doc.spans if _is_entity_series(_series(name))]
    series = sorted({prefix for prefix in map(_series, names) if prefix is not None})
    if len(series) > 1:
        message = f"the span groups {series[0]}… and {series[1]}… could each be the entities"
        raise place.refusal(message, "keep one annotation in each Doc", code="field")
    if "coref_clusters" in names and len({span.label for span in doc.spans["coref_clusters"]}) > 1:
        message = "the span group coref_clusters could be one entity, or an entity for each label"
        raise place.refusal(message, "give each entity a group: coref_clusters_1, coref_clusters_2", code="field")
    return names


def _series(group: Any) -> str | None:
    """A numbered group's name without its number."""
    match = _NUMBERED_GROUP.fullmatch(str(group))
    return match[1] if match else None


def _is_entity_series(prefix: str | None) -> bool:
    return prefix is not None and "head" not in prefix and _ENTITY_PREFIX.search(prefix) is not None


def _refuse_other_groups(doc: Any, place: Place) -> None:
    names = [name for name in doc.spans if len(doc.spans[name]) > 0]
    if names:
        message = f"the span groups {shown(names)} are not known to be entities"
        remedy = "call the entities coref_clusters_1, coref_clusters_2 and so on; if there are none, set that first"
        raise place.refusal(message, f"{remedy} group to []", code="field")
