//! Refuses to write far more than was given.
//!
//! Every format but jsonlines repeats something: a row for each word up to the last mention of a document without
//! a text, a mention's words in its quote, its link on each of them. So a few bytes can ask for gigabytes. Each
//! writer forecasts what it would repeat, and nothing is built unless that is in proportion.

use super::output::{OutputFormat, Written};
use super::{brat, conll, conllu, webanno};
use crate::diagnostic::grouped;
use crate::model::{Corpus, Document, TextKind};
use crate::{Code, Diagnostic, Place, Result, limits};

/// About the bytes of a word in a list, besides its letters.
const NODE_BYTES: usize = 4;

/// About the bytes of a span or a link in a list.
const SPAN_BYTES: usize = 16;

const MIB: u64 = 1 << 20;

pub(super) fn check_forecast(corpus: &Corpus, target: OutputFormat) -> Result<()> {
    let repeated_bytes = match target {
        OutputFormat::Jsonl => return Ok(()),
        OutputFormat::Conll => conll::repeated_bytes,
        OutputFormat::Conllu => conllu::repeated_bytes,
        OutputFormat::Webanno => webanno::repeated_bytes,
        OutputFormat::Brat => brat::repeated_bytes,
    };
    let forecasts: Vec<u64> = corpus.documents.iter().map(repeated_bytes).collect();
    let total = forecasts.iter().copied().fold(0, u64::saturating_add);
    if total <= limits::WRITTEN_BYTES {
        return Ok(());
    }
    let with_forecasts = corpus.documents.iter().zip(forecasts);
    let (largest, largest_forecast) =
        with_forecasts.max_by_key(|&(_, forecast)| forecast).expect("only documents add to the total");
    let given: u64 = corpus.documents.iter().map(given_bytes).sum();
    if total > limits::WRITTEN_BYTES + limits::WRITTEN_GROWTH * given {
        return Err(out_of_proportion(total, largest, target).into());
    }
    let is_one_file = matches!(target, OutputFormat::Conll | OutputFormat::Conllu);
    let longest_file = if is_one_file { total } else { largest_forecast };
    check_file(longest_file, target, &corpus.place)
}

fn out_of_proportion(bytes: u64, largest: &Document, target: OutputFormat) -> Diagnostic {
    let message = format!(
        "as {target}, it would take about {} MiB, past the limit of {} MiB plus {} times its own size",
        grouped((bytes / MIB) as usize),
        limits::WRITTEN_BYTES / MIB,
        limits::WRITTEN_GROWTH,
    );
    let remedy = match largest.text().kind() {
        TextKind::Absent => "check where the spans end; or give the words, or write jsonl",
        _ => "check where the spans end, or write jsonl",
    };
    Diagnostic::new(Code::Limit, message).at(largest.place.clone()).remedy(remedy)
}

/// About the bytes that it takes to say once all that `document` holds.
fn given_bytes(document: &Document) -> u64 {
    let text = document.text();
    let mut bytes = document.name.text.len() + text.content().len() + NODE_BYTES * text.node_count() as usize;
    bytes += SPAN_BYTES * document.links().len();
    for entity in document.entities() {
        bytes += entity.label.as_deref().map_or(0, str::len) + SPAN_BYTES * entity.members.len();
    }
    for mention in document.mentions() {
        bytes += SPAN_BYTES * mention.extent.parts().len();
        for (name, value) in &mention.detail().attributes {
            bytes += name.len() + value.len();
        }
    }
    bytes as u64
}

pub(super) fn check_written(written: &Written, target: OutputFormat, place: &Place) -> Result<()> {
    let longest = match written {
        Written::File(text) => text.len(),
        Written::Folder(files) => files.iter().map(|(_, text)| text.len()).max().unwrap_or(0),
    };
    check_file(longest as u64, target, place)
}

/// Refuses a file that could not be read again.
fn check_file(bytes: u64, target: OutputFormat, place: &Place) -> Result<()> {
    if bytes <= limits::TEXT_BYTES {
        return Ok(());
    }
    let problem = Diagnostic::new(Code::Limit, format!("as {target}, it takes a file past the limit of 4 GiB"));
    Err(problem.at(place.clone()).remedy("split it, or write another format").into())
}
