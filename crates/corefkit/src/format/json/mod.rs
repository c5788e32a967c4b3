//! JSON and jsonlines, in the dialects that resolvers and data sets use.

mod cursor;
mod dialect;
mod offsets;
mod record;
mod scorch;
mod spans;
mod words;

use super::Reading;
use crate::model::{Document, Draft};
use crate::source::Source;
use crate::{Log, Result};
use dialect::Dialect;

pub(super) fn recognises(source: &Source) -> bool {
    let mut marks = cursor::after_remarks(source.text()).bytes().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'\'' | b'}')) | (Some(b'['), Some(b'{' | b'[' | b']'))
    )
}

pub(super) fn read(reading: &Reading, log: &mut Log) -> Result<Vec<Document>> {
    let records = record::split(reading, log)?;
    let Some(first) = records.first() else { return Ok(Vec::new()) };
    let dialect = if scorch::is_graph(first) && reading.options.field.is_none() {
        None
    } else {
        Some(Dialect::of(reading, &records)?)
    };
    log.each(reading.monitor, "reading", records, |record, log| {
        let mut draft = Draft { name: record.name(), place: reading.source.place(record.line), ..Draft::default() };
        match &dialect {
            Some(dialect) if record.get(&dialect.field).is_some_and(|json| json.starts_with('{')) => {
                scorch::read(reading.source, &record, Some(&dialect.field), &mut draft)?
            }
            Some(dialect) => spans::read(reading, dialect, record, &mut draft, log)?,
            None => scorch::read(reading.source, &record, None, &mut draft)?,
        }
        draft.finish(log)
    })
}
