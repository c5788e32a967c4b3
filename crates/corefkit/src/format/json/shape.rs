//! What a field of unknown meaning looks like.

use serde_json::Value;

use crate::format::clues::has_entity_marks;

/// The shapes that matter for telling which field holds the entities, from the least telling to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Other,
    /// `null`, or lists without anything in them.
    Empty,
    /// An answer in a notation that is not read: a text with marks, or lists of the mentions' words.
    Answer,
    /// Entities that are lists of spans, also inside an object or written into a string.
    Entities,
}

/// The shape of a field's `json`. `record` is the JSON of its whole document, which has the words if anything has.
pub(super) fn of(json: &str, record: &str) -> Shape {
    match serde_json::from_str(json) {
        Ok(value) if is_empty(&value) => Shape::Empty,
        Ok(value) => of_value(&value, record),
        // Only Python's `NaN` gets here, and that stands among scores.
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

fn of_value(value: &Value, record: &str) -> Shape {
    match value {
        Value::String(text) => of_string(text, record),
        Value::Array(items) if are_entities(items.iter()) => Shape::Entities,
        Value::Array(items) if are_mentions_words(items, record) => Shape::Answer,
        // The items of a list are alike, so a few stand for all. A chat's answer is its last.
        Value::Array(items) => most_telling(items.iter().take(2).chain(items.last()), record),
        Value::Object(fields) if are_entities(fields.values()) && are_ids(fields.keys()) => Shape::Entities,
        Value::Object(fields) => most_telling(fields.values(), record),
        _ => Shape::Other,
    }
}

fn most_telling<'v>(values: impl Iterator<Item = &'v Value>, record: &str) -> Shape {
    let mut shape = Shape::Other;
    let mut previous = None;
    for value in values {
        // In a short list the last item is also among the first, and looking twice at each level would be exponential.
        if !previous.is_some_and(|previous| std::ptr::eq(previous, value)) {
            shape = shape.max(of_value(value, record));
        }
        previous = Some(value);
    }
    shape
}

fn of_string(text: &str, record: &str) -> Shape {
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

/// Whether `lists` are like `[["Ann", "her"], ["a cat", "it"]]`: lists of strings that the document has elsewhere too.
///
/// Tags and lemmas have that shape as well, but they have a string for every word, full stops included.
fn are_mentions_words(lists: &[Value], record: &str) -> bool {
    /// The strings that are looked for in the record.
    const SAMPLE: usize = 8;

    let mut strings = Vec::new();
    for list in lists {
        let Some(list) = list.as_array() else { return false };
        for item in list {
            match item.as_str() {
                Some(string) if string.contains(char::is_alphanumeric) => strings.push(string),
                _ => return false,
            }
        }
    }
    !strings.is_empty() && strings.iter().take(SAMPLE).all(|string| is_quoted_twice(string, record))
}

fn is_quoted_twice(string: &str, record: &str) -> bool {
    let first_word = string.split(|character: char| !character.is_ascii_alphanumeric()).next().unwrap_or(string);
    record.matches(first_word).nth(1).is_some()
}
