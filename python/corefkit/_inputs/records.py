"""Dicts and spaCy Docs, which the native side reads as JSON."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from reprlib import repr as shown
from typing import Any

from .._errors import Place
from .._native import Source
from .mentions import without_padding
from .values import ENTITIES, SIMPLE_TYPES, is_doc, is_nested, leaves, plain

_ENTITY_GROUP = re.compile(r"(?!.*head)((?:.*(?:coref|cluster|chain|entit).*?)?)\d+", re.IGNORECASE)
"""The name of a numbered span group that is an entity. It captures the name of the series."""


def json_source(records: Iterable[Any], name: str) -> Source:
    def json_value(value: Any) -> Any:
        value = plain(value, Place(name))
        if isinstance(value, Mapping):
            return dict(value)
        if is_nested(value):
            return list(value)
        return value if value is None or isinstance(value, int | float) else str(value)

    try:
        lines = [json.dumps(record, default=json_value, skipkeys=True) + "\n" for record in records]
    except ValueError as error:
        raise Place(name).refusal(f"it cannot be written as JSON: {error}", "leave out the field at fault") from error
    return Source.bytes("".join(lines).encode(), name)


def source(documents: Sequence[Any], name: str, unit: str, fields: set[str], is_beside_lists: bool) -> Source:
    """`unit` is what the options say that the spans count, if they say. `fields` may hold the entities."""
    if all(map(is_doc, documents)):
        # Lists have no text to align by, so beside them a Doc's tokens are the words.
        unit = unit or ("word-inclusive" if is_beside_lists else "char-exclusive")
        return json_source(_from_docs(documents, name, unit), name)
    is_exclusive = unit.endswith("exclusive")
    records = []
    for number, document in enumerate(documents, 1):
        place = Place(name, number)
        if isinstance(document, Mapping):
            if not any(isinstance(field, str) for field in document):
                remedy = "if it maps ids to entities or to documents, give list(mapping.values())"
                raise place.refusal("a dict needs a field such as 'clusters'", remedy, code="field")
            record = dict(document)
            for field in fields & record.keys():
                record[field] = _entities(field, record[field], place, is_exclusive)
            records.append(record)
        elif is_nested(document) and not document:
            records.append({"clusters": []})
        else:
            raise place.refusal("its documents are not all of one form", "give only dicts, spaCy Docs or lists")
    return json_source(records, name)


def _entities(field: str, value: Any, place: Place, is_exclusive: bool) -> Any:
    if Source.usual([value], place.name, None, is_exclusive):
        return value
    if not isinstance(value, Mapping):
        value = plain(value, place)
        return without_padding(value, place, is_exclusive) if _holds_spans(value) else value
    items = plain(list(value.values()), place)
    if _holds_spans(items):
        items = without_padding(items, place, is_exclusive)
    elif field == "clusters" and not SIMPLE_TYPES.issuperset(map(type, leaves(items))):
        # scorch's mentions are names, and an object's `str` may be its address or its words.
        raise place.refusal("in a dict, only strings and numbers can name mentions", ENTITIES)
    return dict(zip(map(str, value), items, strict=True))


def _holds_spans(value: Any) -> bool:
    """Whether it is lists of lists of offsets."""
    if not is_nested(value) or not all(map(is_nested, value)):
        return False
    mentions = (mention for entity in value for mention in entity)
    return all(is_nested(mention) and not any(map(is_nested, mention)) for mention in mentions)


def _from_docs(docs: Sequence[Any], name: str, unit: str) -> list[dict[str, Any]]:
    # The native side applies the options' unit to every record, so the offsets are written in it.
    past_end = 0 if unit.endswith("exclusive") else 1
    records = []
    for number, doc in enumerate(docs, 1):
        entities = _entity_groups(doc, Place(name, number))
        if unit.startswith("char"):
            clusters = [[(span.start_char, span.end_char - past_end) for span in entity] for entity in entities]
            records.append({"text": doc.text, "clusters": clusters})
        else:
            clusters = [[(span.start, span.end - past_end) for span in entity] for entity in entities]
            records.append({"tokens": [token.text for token in doc], "clusters": clusters})
    others = [group for doc in docs for group in doc.spans if len(doc.spans[group]) > 0]
    if others and not any(record["clusters"] for record in records):
        remedy = (
            "call the entities coref_clusters_1, coref_clusters_2 and so on; if there are none, set the first to []"
        )
        raise Place(name).refusal(f"the span groups {shown(others)} are not known to be entities", remedy, code="field")
    return records


def _entity_groups(doc: Any, place: Place) -> list[Any]:
    series: dict[str, list[Any]] = {}
    for group in doc.spans:
        if match := _ENTITY_GROUP.fullmatch(str(group)):
            series.setdefault(match[1], []).append(doc.spans[group])
    if len(series) > 1 and "coref_clusters_" not in series:
        message = f"the span groups that begin with {shown(list(series))} could each be the entities"
        raise place.refusal(message, "keep one annotation in each Doc", code="field")
    return series.get("coref_clusters_") or next(iter(series.values()), [])
