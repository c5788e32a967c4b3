//! Divides a JSON file into its objects, and each into its fields.

use std::borrow::Cow;

use serde::Deserialize;

use super::cursor::{Cursor, Parsed, after_remarks};
use super::field_names::{NAME_FIELDS, TOKEN_FIELDS, holds_entities};
use super::offsets::{WrittenEntities, WrittenSpan};
use super::words;
use crate::diagnostic::quoted;
use crate::format::ReadContext;
use crate::model::{Name, Text};
use crate::source::{Source, offset_in};
use crate::{Code, Diagnostic, Log, Result};

/// One document's object.
pub(super) struct Record<'a> {
    source: &'a Source<'a>,
    /// The object, as it is written.
    pub json: &'a str,
    /// The line on which it begins. [`split`] sets it once all records are read.
    pub line: u32,
    /// In the order of their names.
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    name: Cow<'a, str>,
    json: &'a str,
    /// Nothing if the field was only passed over, or its value has been taken.
    preparsed: Option<Preparsed>,
}

/// The value of a large field. It is parsed as the record is divided, since passing over it would cost as much.
enum Preparsed {
    Words(Text),
    Entities(WrittenEntities),
}

impl<'a> Field<'a> {
    fn read(name: Cow<'a, str>, cursor: &mut Cursor<'a>) -> Parsed<Self> {
        let mut attempt = cursor.clone();
        if let Ok((Some(value), json)) = attempt.with_json(|attempt| preparse(&name, attempt)) {
            *cursor = attempt;
            return Ok(Self { name, json, preparsed: Some(value) });
        }
        // A field that is not what its name suggests is only an error if it turns out to be needed.
        let json = cursor.skip()?;
        Ok(Self { name, json, preparsed: None })
    }
}

/// Reads the value of the field `name`, if that suggests words or entities.
fn preparse(name: &str, cursor: &mut Cursor) -> Parsed<Option<Preparsed>> {
    if cursor.peek() != Some(b'[') {
        Ok(None)
    } else if TOKEN_FIELDS.contains(&name) {
        Ok(Some(Preparsed::Words(words::read(cursor)?)))
    } else if suggests_entities(name) {
        Ok(Some(Preparsed::Entities(WrittenEntities::read(cursor)?)))
    } else {
        Ok(None)
    }
}

fn suggests_entities(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("cluster") || name.contains("chain")
}

impl<'a> Record<'a> {
    fn read(source: &'a Source<'a>, cursor: &mut Cursor<'a>) -> Parsed<Self> {
        let (mut fields, json) = cursor.with_json(read_fields)?;
        cursor.note_end_of_document();
        fields.sort_by(|a, b| a.name.cmp(&b.name));
        for [previous, field] in fields.array_windows() {
            if field.name == previous.name {
                let message = format!("the field {} is there twice", quoted(&field.name));
                return Err(source.problem(Code::Field, field.json, message).into());
            }
        }
        Ok(Self { source, json, line: 0, fields })
    }

    /// The JSON of a field.
    ///
    /// One that is `null` counts as missing, unless it is for entities: a system that gave none must not be scored on
    /// the key beside it.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        let field = self.fields.iter().find(|field| field.name == name)?;
        if field.json == "null" && !holds_entities(name) { None } else { Some(field.json) }
    }

    /// Whether [`get`](Self::get) finds the field.
    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The name and the JSON of every field, in the order of the names.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &'a str)> {
        self.fields.iter().map(|field| (field.name.as_ref(), field.json))
    }

    /// The field that holds its list of tokens.
    pub fn token_field(&self) -> Option<&'static str> {
        TOKEN_FIELDS.into_iter().find(|name| self.get(name).is_some_and(|json| json.starts_with('[')))
    }

    /// Whether it has its text as one string.
    pub fn has_running_text(&self) -> bool {
        self.get("text").is_some_and(|json| json.starts_with('"'))
    }

    /// Its list of words, unless that has been taken.
    pub fn words(&self) -> Option<&Text> {
        self.fields.iter().find_map(|field| match &field.preparsed {
            Some(Preparsed::Words(text)) => Some(text),
            _ => None,
        })
    }

    /// The JSON of `span`, which was read from `entity_field`.
    pub fn json_of_span(&self, entity_field: &str, span: &WrittenSpan) -> &'a str {
        let entities = self.get(entity_field).expect("the span was read from this field");
        // The cursor takes some spans that serde_json does not, such as `[03, 5]`. All entities are shown for those.
        Cursor::new(self.source, &entities[span.position as usize..]).skip().unwrap_or(entities)
    }

    /// Reads a field with `read`. `expected` tells the user what it should hold.
    pub fn read_field<T>(
        &self,
        name: &str,
        expected: &str,
        read: impl FnOnce(&mut Cursor<'a>) -> Parsed<T>,
    ) -> Result<T, Diagnostic> {
        let Some(json) = self.get(name) else {
            let problem = self.source.problem(Code::Field, self.json, format!("this document has no {}", quoted(name)));
            return Err(problem.remedy(format!("give every document that field: {expected}")));
        };
        read(&mut Cursor::new(self.source, json))
            .map_err(|problem| problem.remedy(format!("{} should be {expected}", quoted(name))))
    }

    /// Reads a field with serde. `expected` tells the user what it should hold.
    pub fn parse<T: Deserialize<'a>>(&self, name: &str, expected: &str) -> Result<T, Diagnostic> {
        self.read_field(name, expected, Cursor::value)
    }

    fn take_preparsed(&mut self, name: &str) -> Option<Preparsed> {
        let field = self.fields.iter_mut().find(|field| field.name == name)?;
        field.preparsed.take()
    }

    /// The words in a field. If they are taken a second time, they are parsed again.
    pub fn take_words(&mut self, name: &str) -> Result<Text, Diagnostic> {
        match self.take_preparsed(name) {
            Some(Preparsed::Words(text)) => Ok(text),
            _ => self.read_field(name, "a list of words, or of sentences of words", words::read),
        }
    }

    /// The entities in a field. If they are taken a second time, they are parsed again.
    pub fn take_entities(&mut self, name: &str) -> Result<WrittenEntities, Diagnostic> {
        match self.take_preparsed(name) {
            Some(Preparsed::Entities(entities)) => Ok(entities),
            _ => self.parse_entities(name),
        }
    }

    /// The entities in a field, parsed afresh.
    pub fn parse_entities(&self, name: &str) -> Result<WrittenEntities, Diagnostic> {
        self.read_field(name, "a list of entities, each a list of spans such as [3, 5]", WrittenEntities::read)
    }

    /// The name of its document.
    pub fn name(&self) -> Name {
        for field in NAME_FIELDS {
            let Some(json) = self.get(field) else { continue };
            if field == "document_id"
                && let Some(part) = self.get("part_id")
            {
                return Name::given(format!("{}_{}", unquoted(json), unquoted(part)));
            }
            return Name::given(unquoted(json));
        }
        Name::default()
    }
}

fn read_fields<'a>(cursor: &mut Cursor<'a>) -> Parsed<Vec<Field<'a>>> {
    let mut fields = Vec::new();
    cursor.object(|name, cursor| {
        fields.push(Field::read(name, cursor)?);
        Ok(())
    })?;
    Ok(fields)
}

/// The content of a string, or any other value as it is written.
fn unquoted(json: &str) -> String {
    serde_json::from_str(json).unwrap_or_else(|_| json.into())
}

/// The objects of a file: one on each line, each over many lines, or a list of them.
pub(super) fn split<'a>(context: &ReadContext<'a>, log: &mut Log) -> Result<Vec<Record<'a>>> {
    let source = context.source;
    let text = source.text();
    let lines = source.lines(text).map(|line| after_remarks(line).trim_end()).filter(|line| !line.is_empty());
    // With an object on each line, lines are read in parallel, and a broken one spoils no other.
    let stretches = if are_jsonlines(lines.clone()) { lines.collect() } else { vec![text] };
    let by_stretch = log.each(context.monitor, "reading", stretches, |json, log| read_stretch(source, json, log))?;
    let mut records: Vec<Record> = by_stretch.into_iter().flatten().collect();
    set_lines(source, &mut records);
    Ok(records)
}

/// Whether each line seems to be an object. A first line that is cut off is judged by the second.
fn are_jsonlines<'t>(mut lines: impl Iterator<Item = &'t str>) -> bool {
    let Some(first) = lines.next() else { return false };
    begins_object(first) && (first.ends_with('}') || lines.next().is_none_or(begins_object))
}

/// A lone `{` does not count, since it begins an object over many lines.
fn begins_object(line: &str) -> bool {
    line.starts_with('{') && line.len() > 1
}

/// The records in `json`. Under the option `repair`, those before the first that is broken.
fn read_stretch<'a>(source: &'a Source<'a>, json: &'a str, log: &mut Log) -> Result<Vec<Record<'a>>> {
    let mut records = Vec::new();
    if let Err(problem) = append_records(source, json, &mut records) {
        log.broken(problem.remedy(r#"write each document as one object, such as {"clusters": [[[0, 1], [5, 5]]]}"#))?;
    }
    Ok(records)
}

fn append_records<'a>(source: &'a Source<'a>, json: &'a str, records: &mut Vec<Record<'a>>) -> Parsed<()> {
    let mut cursor = Cursor::new(source, json);
    while cursor.has_more() {
        if cursor.peek() == Some(b'[') {
            cursor.list(|cursor| {
                records.push(Record::read(source, cursor)?);
                Ok(())
            })?;
        } else {
            records.push(Record::read(source, &mut cursor)?);
        }
    }
    Ok(())
}

/// `records` are in the order of the file, so each line end is counted once.
fn set_lines(source: &Source, records: &mut [Record]) {
    let text = source.text();
    let mut line = 1;
    let mut previous_start = 0;
    for record in records {
        let start = offset_in(text, record.json);
        line += source.count_lines(&text[previous_start..start]);
        record.line = line;
        previous_start = start;
    }
}
