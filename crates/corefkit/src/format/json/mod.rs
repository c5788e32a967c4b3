//! JSON and jsonlines, in the dialects that resolvers and data sets use.
//!
//! A file is read in three steps. [`record`] divides it into one object for each document. Then it is decided, once for
//! the whole file, which field holds the entities ([`fields`]) and what their offsets count ([`dialect`], [`quotes`]).
//! Last, [`spans`] turns each document's offsets into mentions.

mod cursor;
mod dialect;
mod field_names;
mod fields;
mod locator;
mod offsets;
mod others;
mod quotes;
mod record;
mod restore;
mod scorch;
mod shape;
mod spans;
pub(super) mod stored;
mod text;
mod word_run;
mod words;

use std::sync::Arc;

use super::ReadContext;
use crate::model::{Counting, Document, Draft, PossibleAnswer, SpanUnitSource};
use crate::source::Source;
use crate::{Log, Result};
pub(super) use cursor::after_remarks;
use dialect::Dialect;
pub(super) use field_names::PREDICTED;
pub(crate) use field_names::repeats_what_is_read;
use record::Record;

pub(super) fn recognises(source: &Source) -> bool {
    let mut marks = cursor::after_remarks(source.text()).bytes().filter(|byte| !byte.is_ascii_whitespace());
    match marks.next() {
        Some(b'{') => matches!(marks.next(), Some(b'"' | b'\'' | b'}')),
        Some(b'[') => matches!(marks.next(), Some(b'{' | b'[' | b']')),
        _ => false,
    }
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let mut records = record::split(context, log)?;
    let Some(first) = records.first() else { return Ok(Vec::new()) };
    if scorch::is_graph(first) && context.options.field.is_none() {
        return log.each(context.monitor, "reading", records, |record, log| read_graph(context, &record, log));
    }
    if !context.file.chosen && fields::are_about_something_else(context, &records) {
        return Ok(Vec::new());
    }

    let chosen = fields::choose(context, &records)?;
    let mut dialect = Dialect::guess(context, chosen.name, &records);
    if context.options.spans.is_none() {
        quotes::calibrate(context, &mut dialect, &mut records);
    }
    let mut possible_answers = chosen.possible_answers;
    // The field of quotes is read, so it is no answer that was overlooked.
    possible_answers.retain(|answer| dialect.quote_field.as_ref() != Some(&answer.field));

    let reader = DocumentReader {
        context,
        entity_field: dialect.entity_field.as_str().into(),
        possible_answers: possible_answers.into(),
        dialect,
    };
    log.each(context.monitor, "reading", records, |record, log| reader.read(record, log))
}

fn blank_draft(context: &ReadContext, record: &Record) -> Draft {
    Draft { name: record.name(), place: context.source.place(record.line), ..Draft::default() }
}

fn read_graph(context: &ReadContext, record: &Record, log: &mut Log) -> Result<Document> {
    let mut draft = blank_draft(context, record);
    scorch::read_graph(context.source, record, &mut draft)?;
    draft.finish(log)
}

/// Reads each document by what was decided for its file.
struct DocumentReader<'a> {
    context: &'a ReadContext<'a>,
    dialect: Dialect,
    /// The dialect's, in a form that the provenance of all documents can share.
    entity_field: Arc<str>,
    possible_answers: Arc<[PossibleAnswer]>,
}

impl DocumentReader<'_> {
    fn read(&self, mut record: Record, log: &mut Log) -> Result<Document> {
        let mut document = self.draft(&mut record, log)?.finish(log)?;
        let provenance = &mut document.provenance;
        let counts_subwords = self.dialect.counts_subwords && record.has("subtoken_map");
        provenance.counting = if counts_subwords { Counting::Subwords } else { Counting::Offsets(self.dialect.spans) };
        provenance.entity_field = Some(self.entity_field.clone());
        provenance.possible_answers = self.possible_answers.clone();
        if self.dialect.quote_field.is_some() {
            provenance.span_unit_source = SpanUnitSource::Quoted;
        }
        Ok(document)
    }

    fn draft(&self, record: &mut Record, log: &mut Log) -> Result<Draft> {
        let Self { context, dialect, .. } = self;
        let mut draft = blank_draft(context, record);
        if record.get(&dialect.entity_field).is_some_and(|json| json.starts_with('{')) {
            scorch::read_clusters(record, &dialect.entity_field, &mut draft)?;
        } else {
            spans::read(context, dialect, record, &mut draft, log)?;
        }
        if context.options.layers.original {
            draft.syntax.other_fields = others::unread_fields(record, dialect);
        }
        if dialect.entity_field == "clusters"
            && let Some(json) = record.get("corefkit")
        {
            restore::restore(context.source, json, &mut draft, log)?;
        }
        Ok(draft)
    }
}
