//! JSON and jsonlines, in the dialects that resolvers and data sets use.

mod cursor;
mod dialect;
mod fields;
mod offsets;
mod others;
mod quotes;
mod record;
mod run;
mod scorch;
mod shape;
mod spans;
pub(super) mod stored;
mod words;

use std::sync::Arc;

use super::ReadContext;
use crate::model::{Counting, Document, Draft, PossibleAnswer, SpanUnit};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result};
use dialect::Dialect;
pub(super) use fields::PREDICTED;
pub(crate) use others::repeats_what_is_read;
use record::Record;
use stored::Stored;

pub(super) fn recognises(source: &Source) -> bool {
    let mut marks = cursor::after_remarks(source.text()).bytes().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'\'' | b'}')) | (Some(b'['), Some(b'{' | b'[' | b']'))
    )
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let mut records = record::split(reading, log)?;
    let Some(first) = records.first() else { return Ok(Vec::new()) };
    if scorch::is_graph(first) && reading.options.field.is_none() {
        return log.each(reading.monitor, "reading", records, |record, log| {
            let mut draft = blank_draft(reading, &record);
            scorch::read(reading.source, &record, None, &mut draft)?;
            draft.finish(log)
        });
    }
    if !reading.file.chosen && fields::are_about_something_else(reading, &records) {
        return Ok(Vec::new());
    }
    let chosen = fields::choose(reading, &records)?;
    let entity_field: Arc<str> = chosen.field.as_str().into();
    let mut dialect = Dialect::of(reading, chosen.field, &records);
    if reading.options.spans.is_none() {
        quotes::calibrate(reading, &mut dialect, &mut records);
    }
    let is_unread = |other: &PossibleAnswer| dialect.quotes.as_ref() != Some(&other.field);
    let possible_answers: Arc<[PossibleAnswer]> = chosen.possible_answers.into_iter().filter(is_unread).collect();
    log.each(reading.monitor, "reading", records, |record, log| {
        let has_subwords = dialect.counts_subwords && record.get("subtoken_map").is_some();
        let mut document = read_document(reading, &dialect, record, log)?;
        let provenance = &mut document.provenance;
        provenance.counting = if has_subwords { Counting::Subwords } else { Counting::Offsets(dialect.spans) };
        provenance.entity_field = Some(entity_field.clone());
        provenance.possible_answers = possible_answers.clone();
        if dialect.quotes.is_some() {
            provenance.span_unit = SpanUnit::Quoted;
        }
        Ok(document)
    })
}

fn blank_draft(reading: &ReadContext, record: &Record) -> Draft {
    Draft { name: record.name(), place: reading.source.place(record.line), ..Draft::default() }
}

fn read_document(reading: &ReadContext, dialect: &Dialect, mut record: Record, log: &mut Log) -> Result<Document> {
    let mut draft = blank_draft(reading, &record);
    if record.get(&dialect.field).is_some_and(|json| json.starts_with('{')) {
        scorch::read(reading.source, &record, Some(&dialect.field), &mut draft)?;
    } else {
        spans::read(reading, dialect, &mut record, &mut draft, log)?;
    }
    if reading.options.extras.original {
        draft.syntax.other_fields = others::of(&record, dialect);
    }
    if dialect.field == "clusters"
        && let Some(json) = record.get("corefkit")
    {
        restore(reading.source, json, &mut draft, log)?;
    }
    draft.finish(log)
}

/// Adds what corefkit's own field holds.
fn restore(source: &Source, json: &str, draft: &mut Draft, log: &mut Log) -> Result<()> {
    let problem = |message: &str, remedy| source.problem(Code::Field, json, message).remedy(remedy);
    let stored: Option<Stored> = serde_json::from_str(json).ok();
    if stored.as_ref().is_some_and(|stored| stored.version > stored::VERSION) {
        return Err(problem("a later version of corefkit wrote this", "upgrade corefkit").into());
    }
    match stored.and_then(|stored| stored.restore(draft)) {
        Some(true) => {}
        Some(false) => {
            let message = "`clusters` was changed after corefkit wrote it, so the zeros, gaps, attributes and links beside it are not read";
            log.warn(Diagnostic {
                code: Code::Ignored,
                ..problem(message, "to say that this is meant, remove the field `corefkit`")
            });
        }
        None => {
            return Err(problem(
                "the field `corefkit` does not fit this document",
                "if another tool changed the text, remove that field",
            )
            .into());
        }
    }
    Ok(())
}
