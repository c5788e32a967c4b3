//! Fields that quote each mention's words, and so show what the spans count.
//!
//! fastcoref's ends are exclusive whether it counts characters or words, but on words its records look just like
//! those of a dialect with inclusive ends. Only its `clusters_strings` tell them apart.

use serde::Deserialize;

use super::dialect::Dialect;
use super::fields::{COMPANIONS, is_known};
use super::offsets::Entities;
use super::record::Record;
use super::spans::Ruler;
use crate::align::letters;
use crate::diagnostic::quoted;
use crate::format::{ReadContext, Spans};
use crate::{Choice, Code, Diagnostic};

/// The documents on which each way of counting is tried.
const SAMPLE: usize = 10;

#[derive(Deserialize)]
#[serde(untagged)]
enum Quote {
    Text(String),
    Words(Vec<String>),
}

/// The quote of each mention, if `json` has just one for each mention of each entity.
fn parse(json: &str, entities: &Entities) -> Option<Vec<String>> {
    let lists: Vec<Vec<Quote>> = serde_json::from_str(json).ok()?;
    let mut quotes = Vec::with_capacity(entities.mentions.len());
    for (entity, list) in (0..).zip(lists) {
        for quote in list {
            if entities.mentions.get(quotes.len())?.entity != entity {
                return None;
            }
            quotes.push(match quote {
                Quote::Text(text) => text,
                Quote::Words(words) => words.join(" "),
            });
        }
    }
    (quotes.len() == entities.mentions.len()).then_some(quotes)
}

/// The numbers of the mentions whose span does not point to their quote.
fn mismatches(ruler: &Ruler, entities: &Entities, quotes: &[String]) -> Vec<usize> {
    let mut numbers = Vec::new();
    for (number, (offsets, quote)) in entities.mentions.iter().zip(quotes).enumerate() {
        if !ruler.nodes(offsets.numbers()).is_ok_and(|span| letters(ruler.text.slice(span)).eq(letters(quote))) {
            numbers.push(number);
        }
    }
    numbers
}

/// A document's entities, with their quotes from one field.
struct Sample {
    record: usize,
    entities: Entities,
    quotes: Vec<String>,
}

fn samples(records: &[Record], entity_field: &str, quote_field: &str) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (number, record) in records.iter().enumerate() {
        let Some(json) = record.get(quote_field) else { continue };
        let Ok(entities) = record.read_field(entity_field, "entities", Entities::read) else { continue };
        if entities.mentions.is_empty() {
            continue;
        }
        let Some(quotes) = parse(json, &entities) else { break };
        samples.push(Sample { record: number, entities, quotes });
        if samples.len() == SAMPLE {
            break;
        }
    }
    samples
}

/// How many quotes are where `dialect` says; none if the records have no words to look in.
fn count_confirmed(
    reading: &ReadContext,
    dialect: &Dialect,
    records: &mut [Record],
    samples: &[Sample],
) -> Option<usize> {
    let mut confirmed = None;
    for sample in samples {
        if let Ok(ruler) = Ruler::of(reading, dialect, &mut records[sample.record], &sample.entities)
            && ruler.text.has_words()
        {
            let wrong = mismatches(&ruler, &sample.entities, &sample.quotes).len();
            *confirmed.get_or_insert(0) += sample.quotes.len() - wrong;
        }
    }
    confirmed
}

/// Looks for a field of quotes, and gives `dialect` the way of counting that most of them confirm.
pub(super) fn calibrate(reading: &ReadContext, dialect: &mut Dialect, records: &mut [Record]) {
    let mut candidates = Vec::new();
    for (name, json) in records[0].fields() {
        if json.starts_with('[') && name != dialect.field && (COMPANIONS.contains(&name) || !is_known(name)) {
            candidates.push(name.to_owned());
        }
    }
    for field in candidates {
        let samples = samples(records, &dialect.field, &field);
        let total: usize = samples.iter().map(|sample| sample.quotes.len()).sum();
        let Some(mut most) = count_confirmed(reading, dialect, records, &samples) else { continue };
        let mut best = dialect.spans;
        for &spans in Spans::ALL {
            if most == total {
                break;
            }
            let trial = Dialect { spans, ..dialect.clone() };
            let confirmed = count_confirmed(reading, &trial, records, &samples).unwrap_or(0);
            if confirmed > most {
                most = confirmed;
                best = spans;
            }
        }
        let is_confirmed = 2 * most > total;
        // Under a name of its own, a field that nothing confirms may be the mentions' types.
        let is_meant_to_quote = COMPANIONS.contains(&field.as_str()) && field.starts_with("clusters_");
        if is_confirmed || is_meant_to_quote && dialect.field.starts_with("clusters") {
            dialect.spans = if is_confirmed { best } else { dialect.spans };
            dialect.quotes = Some(field);
            return;
        }
    }
}

/// The problem, if a document's spans do not point to their quotes.
pub(super) fn check(
    reading: &ReadContext,
    dialect: &Dialect,
    record: &Record,
    ruler: &Ruler,
    entities: &Entities,
) -> Option<Diagnostic> {
    let field = dialect.quotes.as_deref()?;
    let quotes = parse(record.get(field)?, entities)?;
    let wrong = mismatches(ruler, entities, &quotes);
    // Quotes of words may be spelled a little otherwise, as `(` for `-LRB-`. Those of characters are exact.
    let counts_words = matches!(dialect.spans, Spans::WordInclusive | Spans::WordExclusive);
    if counts_words && 2 * wrong.len() <= quotes.len() {
        return None;
    }
    let first = *wrong.first()?;
    let written = record.written_span(&dialect.field, &entities.mentions[first]);
    let message =
        format!("the span {} does not point to {}, which `{field}` quotes", quoted(written), quoted(&quotes[first]));
    let remedy = format!("count from 0, in words or code points; {} says which", reading.options.option("spans"));
    Some(reading.source.problem(Code::Span, written, message).remedy(remedy))
}
