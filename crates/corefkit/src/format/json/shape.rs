//! What a field of unknown meaning looks like.

use foldhash::HashSet;
use serde_json::Value;

use super::record::Record;
use crate::format::clues::has_entity_marks;

/// The most items of a list that is a span, as in `[sentence, start, end, "Ann"]`.
const MAX_SPAN_ITEMS: usize = 4;

/// The strings of a list that are looked for in the text.
const SAMPLED_STRINGS: usize = 8;

/// The shapes that matter for telling which field holds the entities, from the least telling to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// `null` or `""`.
    Absent,
    /// Lists without anything in them.
    Empty,
    /// Anything that is no sign of entities.
    Other,
    /// An answer in a notation that is not read: a text with marks, the mentions' words, or a label for each word.
    Answer,
    /// Entities that are lists of spans, also inside an object or written into a string.
    Entities,
}

/// The shape of the `json` of one of the fields of `record`.
pub(super) fn classify(json: &str, record: &Record) -> Shape {
    match parse_with_python_constants(json) {
        Some(Value::Null) => Shape::Absent,
        Some(Value::String(text)) if text.is_empty() => Shape::Absent,
        Some(value) if is_empty(&value) => Shape::Empty,
        Some(value) => classify_value(&value, record),
        None => Shape::Other,
    }
}

/// Python writes `NaN` and `Infinity` among scores. They are read as a fraction, which cannot be taken for an offset.
fn parse_with_python_constants(json: &str) -> Option<Value> {
    if let Ok(value) = serde_json::from_str(json) {
        return Some(value);
    }
    serde_json::from_str(&json.replace("NaN", "0.5").replace("Infinity", "0.5")).ok()
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Array(items) => items.iter().all(|item| item.is_array() && is_empty(item)),
        Value::Object(fields) => fields.values().all(is_empty),
        _ => false,
    }
}

fn classify_value(value: &Value, record: &Record) -> Shape {
    match value {
        Value::String(text) => classify_string(text, record),
        Value::Array(items) => classify_list(items, record),
        Value::Object(fields) if are_entities(fields.values()) && are_ids(fields.keys()) => Shape::Entities,
        Value::Object(fields) => most_telling(fields.values(), record),
        _ => Shape::Other,
    }
}

fn classify_list(items: &[Value], record: &Record) -> Shape {
    let inner = inner_items(items);
    // Offsets, tags, lemmas and dependencies have the shapes of answers, but say something of every word.
    let is_about_each_word = record.words().is_some_and(|text| text.node_count() as usize == inner.len());
    let is_list_of_lists = items.iter().all(Value::is_array);
    if are_words_labels(&inner) {
        Shape::Answer
    } else if is_about_each_word {
        Shape::Other
    } else if are_entities(items.iter()) {
        Shape::Entities
    } else if are_numbered_mentions(items) || (is_list_of_lists && are_mentions_words(&inner, record)) {
        Shape::Answer
    } else {
        // The items of a list are alike, so a few stand for all. A chat's answer is its last.
        match items {
            [first, second, .., last] => most_telling([first, second, last].into_iter(), record),
            few => most_telling(few.iter(), record),
        }
    }
}

/// A list flattened by one level: `[[1, 2], 3]` gives 1, 2 and 3.
fn inner_items(items: &[Value]) -> Vec<&Value> {
    let mut inner = Vec::new();
    for item in items {
        match item {
            Value::Array(list) => inner.extend(list),
            _ => inner.push(item),
        }
    }
    inner
}

fn most_telling<'v>(values: impl Iterator<Item = &'v Value>, record: &Record) -> Shape {
    values.map(|value| classify_value(value, record)).max().unwrap_or(Shape::Other)
}

/// A language model's answer is often JSON written into a string.
fn classify_string(text: &str, record: &Record) -> Shape {
    if let Ok(value @ (Value::Array(_) | Value::Object(_))) = serde_json::from_str(text) {
        return classify_value(&value, record);
    }
    if has_entity_marks(text) { Shape::Answer } else { Shape::Other }
}

/// Whether each value is a list of spans or an object with one, and there is a span at all.
fn are_entities<'v>(values: impl Iterator<Item = &'v Value>) -> bool {
    let mut has_span = false;
    for value in values {
        let Some(mentions) = possible_mentions(value) else { return false };
        if !mentions.iter().all(is_span) {
            return false;
        }
        has_span |= !mentions.is_empty();
    }
    has_span
}

/// If `entity` is one, the list that would hold its mentions.
fn possible_mentions(entity: &Value) -> Option<&Vec<Value>> {
    match entity {
        Value::Array(mentions) => Some(mentions),
        Value::Object(fields) => fields.values().filter_map(Value::as_array).find(|list| list.iter().any(is_span)),
        _ => None,
    }
}

/// Whether the keys of an object may be entities' ids. A single one might as well name some other list of pairs.
fn are_ids<'k>(mut keys: impl ExactSizeIterator<Item = &'k String>) -> bool {
    keys.len() > 1 || keys.any(|key| key.ends_with(|last: char| last.is_ascii_digit()))
}

/// Whether a value is like `[3, 5]`, `[3, 5, "Ann"]` or `{"start": 3, "end": 5}`.
fn is_span(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.len() <= MAX_SPAN_ITEMS && items.iter().filter(|item| is_whole(item)).count() >= 2,
        Value::Object(fields) => fields.values().filter(|field| is_whole(field)).count() >= 2,
        _ => false,
    }
}

fn is_whole(value: &Value) -> bool {
    value.as_f64().is_some_and(|number| number.fract() == 0.0)
}

/// Whether `rows` are spans that each have an entity's id too, as `[3, 5, 0]` or `{"start": 3, "end": 5, "in": "e1"}`.
fn are_numbered_mentions(rows: &[Value]) -> bool {
    rows.len() > 1 && rows.iter().all(|row| is_span(row) && has_offsets_and_id(row))
}

fn has_offsets_and_id(row: &Value) -> bool {
    match row {
        Value::Array(items) => items.iter().filter(|item| is_number_or_id(item)).count() == 3,
        Value::Object(fields) => fields.values().filter(|field| is_number_or_id(field)).count() >= 3,
        _ => false,
    }
}

fn is_number_or_id(value: &Value) -> bool {
    is_whole(value) || value.as_str().is_some_and(is_id)
}

/// Whether a string is like `7`, `e7`, `B-7` or CoNLL's `(7|(2)`.
fn is_id(text: &str) -> bool {
    !text.contains(' ') && text.trim_end_matches(')').ends_with(|last: char| last.is_ascii_digit())
}

/// Whether `labels` give some words an entity and others none, as `[0, -1, 0]` or `["(0)", "-", "(0)"]` do.
fn are_words_labels(labels: &[&Value]) -> bool {
    let mut ids = HashSet::default();
    let mut has_repeated_id = false;
    let mut has_blank = false;
    for label in labels {
        match label {
            Value::Null => has_blank = true,
            Value::Number(number) if number.as_i64().is_some_and(i64::is_negative) => has_blank = true,
            Value::String(text) if matches!(text.as_str(), "" | "-" | "_" | "O") => has_blank = true,
            Value::Number(number) if number.is_u64() => has_repeated_id |= !ids.insert(number.to_string()),
            Value::String(text) if is_id(text) => {
                has_repeated_id |= !ids.insert(text.trim_matches(['(', ')']).to_owned())
            }
            _ => return false,
        }
    }
    has_repeated_id && has_blank
}

/// Whether `strings` are like `"Ann"`, `"her"` and `"a cat"`: words of the document, if that has any.
fn are_mentions_words(strings: &[&Value], record: &Record) -> bool {
    if strings.is_empty() || !strings.iter().all(|string| string.is_string()) {
        return false;
    }
    if let Some(words) = record.words() {
        return seem_taken_from(words.content(), strings);
    }
    match record.get("text").map(serde_json::from_str::<String>) {
        Some(Ok(running_text)) => seem_taken_from(&running_text, strings),
        _ => true,
    }
}

/// Only a first word is looked for, since the spacing of the text may differ.
fn seem_taken_from(text: &str, strings: &[&Value]) -> bool {
    let mut sample = strings.iter().take(SAMPLED_STRINGS).filter_map(|string| string.as_str());
    sample.all(|string| first_word(string).is_some_and(|word| text.contains(word)))
}

fn first_word(text: &str) -> Option<&str> {
    text.split(|character: char| !character.is_alphanumeric()).find(|word| !word.is_empty())
}
