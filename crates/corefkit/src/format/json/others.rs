//! The fields of a document that are not read, which jsonlines output keeps.

use super::dialect::Dialect;
use super::field_names::{COMPANIONS, TOKEN_FIELDS, holds_entities, is_known};
use super::record::Record;
use super::shape::{self, Shape};
use crate::model::OtherField;

/// In the order in which they are written.
pub(super) fn unread_fields(record: &Record, dialect: &Dialect) -> Vec<OtherField> {
    let has_subwords = record.has("subtoken_map");
    let text_field = if has_subwords { "tokens" } else { record.token_field().unwrap_or("text") };
    let mut fields: Vec<(&str, &str)> = record.fields().collect();
    // The values are slices of one text, so their addresses give their order.
    fields.sort_by_key(|(_, json)| json.as_ptr());

    let mut unread = Vec::new();
    for (name, json) in fields {
        // Tokens that are objects say more than their words.
        let is_plain_text = name == text_field && !has_objects(json);
        let is_scorchs_type = name == "type" && json == "\"clusters\"";
        if is_plain_text || is_scorchs_type || name == dialect.entity_field || matches!(name, "doc_key" | "corefkit") {
            continue;
        }
        let may_count_subwords = has_subwords && json.starts_with('[');
        unread.push(OtherField {
            name: name.into(),
            // JSON has no line end inside a string.
            json: json.replace(['\n', '\r'], " "),
            is_set_aside: may_count_subwords || would_mislead(name, json, record, dialect),
        });
    }
    unread
}

/// Whether the first value in `json`, inside however many lists, is an object.
fn has_objects(json: &str) -> bool {
    json.trim_start_matches(['[', ' ', '\t', '\r', '\n']).starts_with('{')
}

/// Whether a field, written beside `sentences` and `clusters`, would change how those are read.
fn would_mislead(name: &str, json: &str, record: &Record, dialect: &Dialect) -> bool {
    holds_entities(name)
        || COMPANIONS.contains(&name)
        || (TOKEN_FIELDS.contains(&name) && json.starts_with('['))
        || dialect.quote_field.as_deref() == Some(name)
        || (!is_known(name) && shape::classify(json, record) == Shape::Entities)
}
