//! Decides, once for a file, what the numbers of its entities count.

use super::fields::ENTITY_FIELDS;
use super::record::Record;
use super::words;
use crate::format::{ReadContext, Spans};

#[derive(Clone)]
pub(super) struct Dialect {
    /// The field that holds the entities.
    pub field: String,
    pub spans: Spans,
    /// The field that quotes each mention's words, if there is one.
    pub quotes: Option<String>,
    /// Whether offsets go through a `subtoken_map`, where there is one. Naming their unit says that they do not.
    pub counts_subwords: bool,
    /// Whether a token that begins with `##` is an empty node, as at CRAC.
    pub marks_empty_nodes: bool,
}

impl Dialect {
    /// The dialect that the names of the fields suggest, for entities in `field`.
    pub fn of(reading: &ReadContext, field: String, records: &[Record]) -> Self {
        let has = |field: &str| records.iter().any(|record| record.get(field).is_some());
        // A field that no dialect has follows the conventions of the one beside it.
        let mut known = ENTITY_FIELDS.into_iter();
        let model = known.clone().find(|&name| name == field).or_else(|| known.find(|name| has(name)));
        let is_running_text = || records.iter().any(words::has_running_text);
        let spans = match model {
            _ if field == "clusters_char_offsets" => Spans::CharInclusive,
            _ if has("cased_words") => Spans::WordExclusive,
            Some("span_clusters" | "mention_clusters") => Spans::WordExclusive,
            Some("clusters_token_offsets" | "coref_chains") => Spans::WordInclusive,
            _ if is_running_text() && !records.iter().any(|record| words::token_field(record).is_some()) => {
                Spans::CharExclusive
            }
            _ => Spans::WordInclusive,
        };
        Self {
            field,
            spans: reading.options.spans.unwrap_or(spans),
            quotes: None,
            counts_subwords: reading.options.spans.is_none(),
            marks_empty_nodes: model == Some("clusters_token_offsets"),
        }
    }
}
