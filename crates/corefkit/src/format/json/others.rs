//! The fields of a document that are not read, which jsonlines output keeps.

use super::dialect::Dialect;
use super::fields::{COMPANIONS, ENTITY_FIELDS, PREDICTED, is_known};
use super::record::{NAME_FIELDS, Record};
use super::shape::{self, Shape};
use super::words::{self, TOKEN_FIELDS};
use crate::model::OtherField;

/// In the order in which they are written.
pub(super) fn of(record: &Record, dialect: &Dialect) -> Vec<OtherField> {
    let has_subwords = record.get("subtoken_map").is_some();
    let text_field = if has_subwords { "tokens" } else { words::token_field(record).unwrap_or("text") };
    let mut fields: Vec<(&str, &str)> = record.fields().collect();
    fields.sort_by_key(|(_, json)| json.as_ptr());
    let mut others = Vec::new();
    for (name, json) in fields {
        // Tokens that are objects say more than their words.
        let is_all_read = name == text_field && !json.trim_start_matches(|c| "[ \t\r\n".contains(c)).starts_with('{');
        let is_scorchs_type = name == "type" && json == "\"clusters\"";
        if is_all_read || is_scorchs_type || name == dialect.field || matches!(name, "doc_key" | "corefkit") {
            continue;
        }
        let is_about_subwords = has_subwords && json.starts_with('[');
        others.push(OtherField {
            name: name.into(),
            // JSON has no line end inside a string.
            json: json.replace(['\n', '\r'], " "),
            is_set_aside: is_about_subwords || would_mislead(name, json, record, dialect),
        });
    }
    others
}

/// Whether a dialect's field `name` only names the document, divides its text, or gives its entities in another way.
pub(crate) fn repeats_what_is_read(name: &str) -> bool {
    let lists: [&[&str]; 3] = [&NAME_FIELDS, &COMPANIONS, &["part_id", "sent_id"]];
    lists.iter().any(|list| list.contains(&name))
}

/// Whether a field, written beside `sentences` and `clusters`, would change how those are read.
fn would_mislead(name: &str, json: &str, record: &Record, dialect: &Dialect) -> bool {
    let lists: [&[&str]; 3] = [&PREDICTED, &ENTITY_FIELDS, &COMPANIONS];
    lists.iter().any(|list| list.contains(&name))
        || TOKEN_FIELDS.contains(&name) && json.starts_with('[')
        || dialect.quotes.as_deref() == Some(name)
        || !is_known(name) && shape::of(json, record) == Shape::Entities
}
