//! Divides a JSON file into its objects, and each into its fields.

use std::borrow::Cow;

use serde::Deserialize;

use super::cursor::{Cursor, Parsed, after_remarks};
use super::fields::{ENTITY_FIELDS, PREDICTED};
use super::offsets::{Entities, Offsets};
use super::words::{self, TOKEN_FIELDS};
use crate::diagnostic::quoted;
use crate::format::ReadContext;
use crate::model::{Name, Text};
use crate::source::{Source, offset_in};
use crate::{Code, Diagnostic, Log, Result};

/// The fields that name a document, by precedence.
pub(super) const NAME_FIELDS: [&str; 5] = ["doc_key", "document_id", "doc_id", "id", "name"];

/// The large fields are parsed on the way, since passing over them costs as much.
enum Value {
    Words(Text),
    Entities(Entities),
    Other,
}

struct Field<'a> {
    name: Cow<'a, str>,
    json: &'a str,
    value: Value,
}

/// One document's object.
pub(super) struct Record<'a> {
    source: &'a Source<'a>,
    /// The object, as it is written.
    pub json: &'a str,
    pub line: u32,
    /// In the order of their names.
    fields: Vec<Field<'a>>,
}

/// Whether a field's name suggests that it holds entities.
fn names_entities(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("cluster") || name.contains("chain")
}

impl<'a> Record<'a> {
    fn read(source: &'a Source<'a>, cursor: &mut Cursor<'a>) -> Parsed<Self> {
        let mut fields = Vec::new();
        let field = |name: Cow<'a, str>, cursor: &mut Cursor<'a>| {
            let mut attempt = cursor.clone();
            let parsed = match attempt.peek() {
                Some(b'[') if TOKEN_FIELDS.contains(&&*name) => {
                    attempt.spanned(|at| words::read(at).map(Value::Words)).ok()
                }
                Some(b'[') if names_entities(&name) => {
                    attempt.spanned(|at| Entities::read(at).map(Value::Entities)).ok()
                }
                _ => None,
            };
            // A field of another shape is only an error if it turns out to be needed.
            let (value, json) = parsed
                .inspect(|_| *cursor = attempt)
                .map_or_else(|| cursor.skip().map(|json| (Value::Other, json)), Ok)?;
            fields.push(Field { name, json, value });
            Ok(())
        };
        let ((), json) = cursor.spanned(|cursor| cursor.object(field))?;
        cursor.expect_small_documents();
        fields.sort_by(|a, b| a.name.cmp(&b.name));
        if let Some([_, repeat]) = fields.windows(2).find(|pair| pair[0].name == pair[1].name) {
            return Err(source
                .problem(Code::Field, repeat.json, format!("the field {} is there twice", quoted(&repeat.name)))
                .into());
        }
        Ok(Self { source, json, line: 0, fields })
    }

    /// The JSON of a field. One that is `null` is not there, unless it is for entities: a system that gave none must not
    /// be scored on the key beside it.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        let field = self.fields.iter().find(|field| field.name == name)?;
        (field.json != "null" || ENTITY_FIELDS.contains(&name) || PREDICTED.contains(&name)).then_some(field.json)
    }

    /// The name and the JSON of every field.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &'a str)> {
        self.fields.iter().map(|field| (field.name.as_ref(), field.json))
    }

    /// Its list of words, unless that has been taken.
    pub fn words(&self) -> Option<&Text> {
        self.fields.iter().find_map(|field| match &field.value {
            Value::Words(text) => Some(text),
            _ => None,
        })
    }

    /// The JSON of one span of the entities in the field `name`.
    pub fn written_span(&self, name: &str, offsets: &Offsets) -> &'a str {
        let entities = self.get(name).expect("the span was read from this field");
        Cursor::new(self.source, &entities[offsets.at as usize..]).skip().unwrap_or(entities)
    }

    /// Reads the JSON of a field, which should be `expected`.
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

    pub fn parse<T: Deserialize<'a>>(&self, name: &str, expected: &str) -> Result<T, Diagnostic> {
        self.read_field(name, expected, Cursor::value)
    }

    fn take(&mut self, name: &str) -> Value {
        let field = self.fields.iter_mut().find(|field| field.name == name);
        field.map_or(Value::Other, |field| std::mem::replace(&mut field.value, Value::Other))
    }

    pub fn take_words(&mut self, name: &str) -> Result<Text, Diagnostic> {
        match self.take(name) {
            Value::Words(text) => Ok(text),
            _ => self.read_field(name, "a list of words, or of sentences of words", words::read),
        }
    }

    pub fn take_entities(&mut self, name: &str) -> Result<Entities, Diagnostic> {
        match self.take(name) {
            Value::Entities(entities) => Ok(entities),
            _ => self.read_field(name, "a list of entities, each a list of spans such as [3, 5]", Entities::read),
        }
    }

    pub fn name(&self) -> Name {
        let scalar = |json: &str| serde_json::from_str::<String>(json).unwrap_or_else(|_| json.into());
        let Some((field, json)) = NAME_FIELDS.iter().find_map(|&field| Some((field, self.get(field)?))) else {
            return Name::default();
        };
        match self.get("part_id").filter(|_| field == "document_id") {
            Some(part) => Name::given(format!("{}_{}", scalar(json), scalar(part))),
            None => Name::given(scalar(json)),
        }
    }
}

/// The objects of a file: one on each line, each over many lines, or a list of them.
pub(super) fn split<'a>(reading: &ReadContext<'a>, log: &mut Log) -> Result<Vec<Record<'a>>> {
    let source = reading.source;
    let text = source.text();
    let lines = source.lines(text).map(|line| after_remarks(line).trim_end()).filter(|line| !line.is_empty());
    // With an object on each line, lines are read in parallel, and a broken one spoils no other.
    let is_object = |line: &str| line.starts_with('{') && line.len() > 1;
    let is_jsonlines = lines
        .clone()
        .next()
        .is_some_and(|first| is_object(first) && (first.ends_with('}') || lines.clone().nth(1).is_none_or(is_object)));
    let stretches = if is_jsonlines { lines.collect() } else { vec![text] };
    let records = log.each(reading.monitor, "reading", stretches, |stretch, log| {
        let (mut cursor, mut records) = (Cursor::new(source, stretch), Vec::new());
        let mut record = |cursor: &mut Cursor<'a>| Record::read(source, cursor).map(|record| records.push(record));
        while cursor.has_more() {
            let read = if cursor.peek() == Some(b'[') { cursor.list(&mut record) } else { record(&mut cursor) };
            if let Err(problem) = read {
                log.broken(
                    problem.remedy(r#"write each document as one object, such as {"clusters": [[[0, 1], [5, 5]]]}"#),
                )?;
                break;
            }
        }
        Ok(records)
    })?;
    let (mut counted, mut line) = (0, 1);
    let numbered = |record: Record<'a>| {
        let start = offset_in(text, record.json);
        line += source.count_lines(&text[std::mem::replace(&mut counted, start)..start]);
        Record { line, ..record }
    };
    Ok(records.into_iter().flatten().map(numbered).collect())
}
