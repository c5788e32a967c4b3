//! What a field of unknown meaning looks like.

use foldhash::HashSet;
use serde_json::Value;

use super::record::Record;
use crate::format::clues::has_entity_marks;

/// The shapes that matter for telling which field holds the entities, from the least telling to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// `null` or `""`.
    Absent,
    /// Lists without anything in them.
    Empty,
    Other,
    /// An answer in a notation that is not read: a text with marks, the mentions' words, or a label for each word.
    Answer,
    /// Entities that are lists of spans, also inside an object or written into a string.
    Entities,
}

/// The shape of the `json` of one of the fields of `record`.
pub(super) fn of(json: &str, record: &Record) -> Shape {
    // Python writes these among scores, and nothing else that was read is unknown to JSON.
    let with_numbers = || serde_json::from_str(&json.replace("NaN", "0.5").replace("Infinity", "0.5"));
    match serde_json::from_str(json).or_else(|_| with_numbers()) {
        Ok(Value::Null) => Shape::Absent,
        Ok(Value::String(text)) if text.is_empty() => Shape::Absent,
        Ok(value) if is_empty(&value) => Shape::Empty,
        Ok(value) => of_value(&value, record),
        Err(_) => Shape::Other,
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Array(items) => items.iter().all(|item| item.is_array() && is_empty(item)),
        Value::Object(fields) => fields.values().all(is_empty),
        _ => false,
    }
}

fn of_value(value: &Value, record: &Record) -> Shape {
    match value {
        Value::String(text) => of_string(text, record),
        Value::Array(items) => of_list(items, record),
        Value::Object(fields) if are_entities(fields.values()) && are_ids(fields.keys()) => Shape::Entities,
        Value::Object(fields) => most_telling(fields.values(), record),
        _ => Shape::Other,
    }
}

fn of_list(items: &[Value], record: &Record) -> Shape {
    let inner = inner_items(items);
    // Offsets, tags, lemmas and dependencies have the shapes of answers, but say something of every word.
    let is_about_each_word = record.words().is_some_and(|text| text.node_count() as usize == inner.len());
    if are_words_labels(&inner) {
        Shape::Answer
    } else if is_about_each_word {
        Shape::Other
    } else if are_entities(items.iter()) {
        Shape::Entities
    } else if are_numbered_mentions(items) || items.iter().all(Value::is_array) && are_mentions_words(&inner, record) {
        Shape::Answer
    } else {
        // The items of a list are alike, so a few stand for all. A chat's answer is its last.
        most_telling(items.iter().take(2).chain(items.iter().skip(2).next_back()), record)
    }
}

/// The items of a list's lists, and those of its own that are no list.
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
    values.map(|value| of_value(value, record)).max().unwrap_or(Shape::Other)
}

fn of_string(text: &str, record: &Record) -> Shape {
    if let Ok(value @ (Value::Array(_) | Value::Object(_))) = serde_json::from_str(text) {
        return of_value(&value, record);
    }
    if has_entity_marks(text) { Shape::Answer } else { Shape::Other }
}

/// Whether each value is a list of spans or an object with one, and there is a span at all.
fn are_entities<'v>(values: impl Iterator<Item = &'v Value>) -> bool {
    let mut has_span = false;
    for value in values {
        let mentions = match value {
            Value::Array(mentions) => Some(mentions),
            Value::Object(fields) => fields.values().filter_map(Value::as_array).find(|list| list.iter().any(is_span)),
            _ => None,
        };
        match mentions {
            Some(mentions) if mentions.iter().all(is_span) => has_span |= !mentions.is_empty(),
            _ => return false,
        }
    }
    has_span
}

/// Whether the keys of an object may be entities' ids. A single one might as well name some other list of pairs.
fn are_ids<'k>(mut keys: impl ExactSizeIterator<Item = &'k String>) -> bool {
    keys.len() > 1 || keys.any(|key| key.ends_with(|last: char| last.is_ascii_digit()))
}

/// Whether a value is like `[3, 5]`, `[3, 5, "Ann"]` or `{"start": 3, "end": 5}`.
fn is_span(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.len() <= 4 && items.iter().filter(|item| is_whole(item)).count() >= 2,
        Value::Object(fields) => fields.values().filter(|field| is_whole(field)).count() >= 2,
        _ => false,
    }
}

fn is_whole(value: &Value) -> bool {
    value.as_f64().is_some_and(|number| number.fract() == 0.0)
}

/// Whether `rows` are spans that each have an entity's id too, as `[3, 5, 0]` or `{"start": 3, "end": 5, "in": "e1"}`.
fn are_numbered_mentions(rows: &[Value]) -> bool {
    let is_number_or_id = |value: &&Value| is_whole(value) || value.as_str().is_some_and(is_id);
    let has_three = |row: &Value| match row {
        Value::Array(items) => items.iter().filter(is_number_or_id).count() == 3,
        Value::Object(fields) => fields.values().filter(is_number_or_id).count() >= 3,
        _ => false,
    };
    rows.len() > 1 && rows.iter().all(|row| is_span(row) && has_three(row))
}

/// Whether a string is like `7`, `e7`, `B-7` or CoNLL's `(7|(2)`.
fn is_id(text: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    !text.contains(' ') && text.trim_end_matches(')').ends_with(is_digit)
}

/// Whether `labels` give some words an entity and others none, as `[0, -1, 0]` or `["(0)", "-", "(0)"]` do.
fn are_words_labels(labels: &[&Value]) -> bool {
    let mut ids = HashSet::default();
    let (mut has_repeat, mut has_none) = (false, false);
    for label in labels {
        match label {
            Value::Null => has_none = true,
            Value::Number(number) if number.as_i64().is_some_and(i64::is_negative) => has_none = true,
            Value::String(text) if matches!(text.as_str(), "" | "-" | "_" | "O") => has_none = true,
            Value::Number(number) if number.is_u64() => has_repeat |= !ids.insert(number.to_string()),
            Value::String(text) if is_id(text) => has_repeat |= !ids.insert(text.trim_matches(['(', ')']).to_owned()),
            _ => return false,
        }
    }
    has_repeat && has_none
}

/// Whether `strings` are like `"Ann"`, `"her"` and `"a cat"`: words of the document, if that has any.
fn are_mentions_words(strings: &[&Value], record: &Record) -> bool {
    /// The strings that are looked for in the text.
    const SAMPLE: usize = 8;

    if strings.is_empty() || !strings.iter().all(|string| string.is_string()) {
        return false;
    }
    let running_text: Option<String> = record.get("text").and_then(|json| serde_json::from_str(json).ok());
    let Some(text) = record.words().map(|text| text.content()).or(running_text.as_deref()) else { return true };
    let mut sample = strings.iter().take(SAMPLE).filter_map(|string| string.as_str());
    sample.all(|string| first_word(string).is_some_and(|word| text.contains(word)))
}

fn first_word(text: &str) -> Option<&str> {
    text.split(|character: char| !character.is_alphanumeric()).find(|word| !word.is_empty())
}
