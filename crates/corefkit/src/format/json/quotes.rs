//! Fields that quote each mention's words, and so show what the spans count.
//!
//! fastcoref's ends are exclusive whether it counts characters or words, but on words its records look just like
//! those of a dialect with inclusive ends. Only its `clusters_strings` tell them apart: in "Ann left", the span `[0,
//! 1]` with the quote "Ann" must have an exclusive end. So each way of counting is tried on a few documents, and the
//! one that the most quotes confirm is taken.

use serde::Deserialize;

use super::dialect::Dialect;
use super::field_names::{COMPANIONS, is_known};
use super::locator::Locator;
use super::offsets::{WrittenEntities, WrittenSpan};
use super::record::Record;
use crate::align::letters;
use crate::diagnostic::quoted;
use crate::format::{ReadContext, Spans};
use crate::source::Source;
use crate::{Choice, Code, Diagnostic, Id};

/// The documents on which each way of counting is tried.
const SAMPLED_DOCUMENTS: usize = 10;

#[derive(Deserialize)]
#[serde(untagged)]
enum Quote {
    Text(String),
    Words(Vec<String>),
}

/// A span that does not point to its quote.
struct Mismatch<'a> {
    span: &'a WrittenSpan,
    quote: &'a str,
}

/// A document's entities, with a quote for each span.
struct QuotedDocument<'r, 'a> {
    record: &'r mut Record<'a>,
    entities: WrittenEntities,
    quotes: Vec<String>,
}

/// A way of counting, and how well it fits the quotes of some documents.
struct Fit {
    spans: Spans,
    confirmed_quotes: usize,
}

/// Looks for a field of quotes, and gives `dialect` the way of counting that most of them confirm.
pub(super) fn calibrate(context: &ReadContext, dialect: &mut Dialect, records: &mut [Record]) {
    let Some(first) = records.first() else { return };
    for field in possible_quote_fields(first, &dialect.entity_field) {
        let mut sample = sample(records, &dialect.entity_field, &field);
        let quote_count: usize = sample.iter().map(|document| document.quotes.len()).sum();
        let Some(best) = best_fit(context.source, dialect, &mut sample, quote_count) else { continue };
        let is_confirmed = 2 * best.confirmed_quotes > quote_count;
        if is_confirmed {
            dialect.spans = best.spans;
        }
        // Under any other name, a field that nothing confirms may hold the mentions' types.
        if is_confirmed || is_named_as_quotes(&field, &dialect.entity_field) {
            dialect.quote_field = Some(field);
            return;
        }
    }
}

/// The fields of `record` that are lists, and are not known to be something else.
fn possible_quote_fields(record: &Record, entity_field: &str) -> Vec<String> {
    let mut names = Vec::new();
    for (name, json) in record.fields() {
        if json.starts_with('[') && name != entity_field && (COMPANIONS.contains(&name) || !is_known(name)) {
            names.push(name.to_owned());
        }
    }
    names
}

/// Whether `field` belongs to `entity_field` by its name, as `clusters_strings` does to `clusters`.
fn is_named_as_quotes(field: &str, entity_field: &str) -> bool {
    COMPANIONS.contains(&field) && field.starts_with("clusters_") && entity_field.starts_with("clusters")
}

/// The first documents with mentions, up to one in which `quote_field` turns out to hold something else.
fn sample<'r, 'a>(records: &'r mut [Record<'a>], entity_field: &str, quote_field: &str) -> Vec<QuotedDocument<'r, 'a>> {
    let mut sample = Vec::new();
    for record in records {
        let Some(json) = record.get(quote_field) else { continue };
        let Ok(entities) = record.parse_entities(entity_field) else { continue };
        if entities.spans.is_empty() {
            continue;
        }
        let Some(quotes) = parse_quotes(json, &entities) else { break };
        sample.push(QuotedDocument { record, entities, quotes });
        if sample.len() == SAMPLED_DOCUMENTS {
            break;
        }
    }
    sample
}

/// The way of counting that the most quotes confirm; of equals, the dialect's.
///
/// Nothing if there are no words to look in.
fn best_fit(source: &Source, dialect: &Dialect, sample: &mut [QuotedDocument], quote_count: usize) -> Option<Fit> {
    let mut best = Fit { spans: dialect.spans, confirmed_quotes: count_confirmed(source, dialect, sample)? };
    for &spans in Spans::ALL {
        if best.confirmed_quotes == quote_count {
            break;
        }
        let trial = Dialect { spans, ..dialect.clone() };
        if let Some(confirmed_quotes) = count_confirmed(source, &trial, sample)
            && confirmed_quotes > best.confirmed_quotes
        {
            best = Fit { spans, confirmed_quotes };
        }
    }
    Some(best)
}

/// How many quotes are where `dialect` says. Nothing if no document has words to look in.
fn count_confirmed(source: &Source, dialect: &Dialect, sample: &mut [QuotedDocument]) -> Option<usize> {
    let mut has_words = false;
    let mut confirmed = 0;
    for QuotedDocument { record, entities, quotes } in sample {
        let Ok(locator) = Locator::new(source, dialect, record, entities) else { continue };
        if locator.text.has_words() {
            has_words = true;
            confirmed += quotes.len() - mismatches(&locator, entities, quotes).len();
        }
    }
    has_words.then_some(confirmed)
}

/// The quote of each span, if `json` has just one for each span of each entity.
fn parse_quotes(json: &str, entities: &WrittenEntities) -> Option<Vec<String>> {
    let by_entity: Vec<Vec<Quote>> = serde_json::from_str(json).ok()?;
    let mut quotes = Vec::with_capacity(entities.spans.len());
    for (entity_index, entity_quotes) in by_entity.into_iter().enumerate() {
        for quote in entity_quotes {
            let span = entities.spans.get(quotes.len())?;
            if span.entity.index() != entity_index {
                return None;
            }
            quotes.push(match quote {
                Quote::Text(text) => text,
                Quote::Words(words) => words.join(" "),
            });
        }
    }
    (quotes.len() == entities.spans.len()).then_some(quotes)
}

fn mismatches<'a>(locator: &Locator, entities: &'a WrittenEntities, quotes: &'a [String]) -> Vec<Mismatch<'a>> {
    let mut mismatches = Vec::new();
    for (span, quote) in entities.spans.iter().zip(quotes) {
        let is_there = locator.locate(span).is_ok_and(|nodes| letters(locator.text.slice(nodes)).eq(letters(quote)));
        if !is_there {
            mismatches.push(Mismatch { span, quote });
        }
    }
    mismatches
}

/// The problem, if a document's spans do not point to their quotes.
pub(super) fn contradiction(
    context: &ReadContext,
    dialect: &Dialect,
    record: &Record,
    locator: &Locator,
    entities: &WrittenEntities,
) -> Option<Diagnostic> {
    let field = dialect.quote_field.as_deref()?;
    let quotes = parse_quotes(record.get(field)?, entities)?;
    let mismatches = mismatches(locator, entities, &quotes);
    // Quotes of words may be spelled a little otherwise, as `(` for `-LRB-`. Those of characters are exact.
    let tolerated = if dialect.counts_characters() { 0 } else { quotes.len() / 2 };
    if mismatches.len() <= tolerated {
        return None;
    }
    let Mismatch { span, quote } = mismatches.first()?;
    let json = record.json_of_span(&dialect.entity_field, span);
    let message = format!("the span {} does not point to {}, which `{field}` quotes", quoted(json), quoted(quote));
    let remedy =
        format!("count from 0, in words or code points; option `{}` says which", context.options.option_name("spans"));
    Some(context.source.problem(Code::Span, json, message).remedy(remedy))
}
