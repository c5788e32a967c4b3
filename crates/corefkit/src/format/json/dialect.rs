//! Decides, once for a file, what the offsets of its entities count.

use super::field_names::ENTITY_FIELDS;
use super::record::Record;
use crate::format::{ReadContext, Spans};

/// How a file writes its entities.
#[derive(Clone)]
pub(super) struct Dialect {
    pub entity_field: String,
    pub spans: Spans,
    /// The field that quotes each mention's words, if there is one.
    pub quote_field: Option<String>,
    /// Whether offsets go through a `subtoken_map`, where there is one. They do not if the user names their unit.
    pub counts_subwords: bool,
    /// Whether a token that begins with `##` is an empty node, as at CRAC.
    pub marks_empty_nodes: bool,
}

impl Dialect {
    /// The dialect that the names of the fields suggest, unless the user has said what spans count.
    pub fn guess(context: &ReadContext, entity_field: String, records: &[Record]) -> Self {
        let known_field = nearest_known_field(&entity_field, records);
        let stated_spans = context.options.spans;
        Self {
            spans: stated_spans.unwrap_or_else(|| usual_spans(&entity_field, known_field, records)),
            entity_field,
            quote_field: None,
            counts_subwords: stated_spans.is_none(),
            marks_empty_nodes: known_field == Some("clusters_token_offsets"),
        }
    }

    pub fn counts_characters(&self) -> bool {
        matches!(self.spans, Spans::CharInclusive | Spans::CharExclusive)
    }

    pub fn has_inclusive_ends(&self) -> bool {
        matches!(self.spans, Spans::WordInclusive | Spans::CharInclusive)
    }
}

/// The field whose conventions hold: `entity_field` itself if a dialect has it, or else a dialect's field beside it.
fn nearest_known_field(entity_field: &str, records: &[Record]) -> Option<&'static str> {
    if let Some(known) = ENTITY_FIELDS.into_iter().find(|&name| name == entity_field) {
        return Some(known);
    }
    ENTITY_FIELDS.into_iter().find(|name| records.iter().any(|record| record.has(name)))
}

fn usual_spans(entity_field: &str, known_field: Option<&str>, records: &[Record]) -> Spans {
    if entity_field == "clusters_char_offsets" {
        return Spans::CharInclusive;
    }
    if records.iter().any(|record| record.has("cased_words")) {
        return Spans::WordExclusive;
    }
    match known_field {
        Some("span_clusters" | "mention_clusters") => return Spans::WordExclusive,
        Some("clusters_token_offsets" | "coref_chains") => return Spans::WordInclusive,
        _ => {}
    }
    let has_only_running_text =
        records.iter().any(Record::has_running_text) && records.iter().all(|record| record.token_field().is_none());
    if has_only_running_text { Spans::CharExclusive } else { Spans::WordInclusive }
}
