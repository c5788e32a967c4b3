//! Divides a JSON file into its objects, and each into fields that are not parsed yet.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::diagnostic::quoted;
use crate::model::Name;
use crate::source::{Source, offset_in};
use crate::{Code, Diagnostic, Log, Result};

/// The fields that name a document, by precedence.
const NAME_FIELDS: [&str; 5] = ["doc_key", "document_id", "doc_id", "id", "name"];

/// One document's object.
pub(super) struct Record<'a> {
    /// The object, as it is written.
    pub text: &'a str,
    pub line: u32,
    fields: Vec<(Cow<'a, str>, &'a str)>,
}

impl<'a> Record<'a> {
    /// The JSON of a field that is there and not `null`.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.fields().find(|&(field, _)| field == name).map(|(_, json)| json)
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &'a str)> {
        self.fields.iter().filter(|(_, json)| *json != "null").map(|(name, json)| (name.as_ref(), *json))
    }

    pub fn name(&self) -> Name {
        let Some((field, json)) = NAME_FIELDS.iter().find_map(|&field| Some((field, self.get(field)?))) else {
            return Name::default();
        };
        match self.get("part_id").filter(|_| field == "document_id") {
            Some(part) => Name::given(format!("{}_{}", scalar(json), scalar(part))),
            None => Name::given(scalar(json)),
        }
    }
}

/// A string's content, or any other value as it is written.
pub(super) fn scalar(json: &str) -> String {
    serde_json::from_str(json).unwrap_or_else(|_| json.into())
}

/// Parses `json`, a slice of `source`, which should be `expected`.
pub(super) fn parse<'a, T: Deserialize<'a>>(source: &Source, json: &'a str, expected: &str) -> Result<T, Diagnostic> {
    serde_json::from_str(json)
        .map_err(|error| malformed(source, json, &error).remedy(format!("this should be {expected}")))
}

/// Describes what went wrong in parsing from the start of `json`.
pub(super) fn malformed(source: &Source, json: &str, error: &serde_json::Error) -> Diagnostic {
    let line = json.split('\n').nth(error.line().saturating_sub(1)).filter(|_| !error.is_eof());
    let (line, column) = line.map_or((json.trim_end(), usize::MAX), |line| (line, error.column()));
    let start = line.floor_char_boundary(column.min(line.len()).saturating_sub(1));
    let at = &line[start..line.ceil_char_boundary(start + 1)];
    if error.is_eof() {
        return source.problem(Code::CutOff, at, "the JSON ends too early: it seems to be cut off");
    }
    let reason = error.to_string();
    source.problem(
        Code::Syntax,
        at,
        format!("bad JSON: {}", reason.rsplit_once(" at line ").map_or(&*reason, |cut| cut.0)),
    )
}

/// The objects of a file: one on each line, one over many lines, or a list of them.
pub(super) fn split<'a>(source: &'a Source, log: &mut Log) -> Result<Vec<Record<'a>>> {
    let text = source.text();
    let mut objects = Vec::new();
    let skip_space = |rest: &'a str| rest.trim_start_matches(|mark: char| mark.is_whitespace() || mark == '\u{feff}');
    let mut rest = skip_space(text);
    if rest.starts_with('[') {
        let expected = "a list of objects such as {\"clusters\": [[[0, 1], [5, 5]]]}";
        for json in parse::<Vec<&RawValue>>(source, rest, expected)? {
            objects.push((json.get(), parse::<Fields>(source, json.get(), expected)?));
        }
        rest = "";
    }
    while !rest.is_empty() {
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<Fields>();
        let length = match stream.next() {
            Some(Ok(fields)) => {
                objects.push((&rest[..stream.byte_offset()], fields));
                stream.byte_offset()
            }
            Some(Err(error)) => {
                // A line that was cut off takes in the next one, so it is blamed on its own.
                let line = &rest[..source.next_line(offset_in(text, rest)) - offset_in(text, rest)];
                let own = serde_json::from_str::<Fields>(line.trim_end()).err().filter(|_| line.trim() != "{");
                let problem = own.map_or_else(|| malformed(source, rest, &error), |own| malformed(source, line, &own));
                log.broken(problem.remedy("write one whole JSON object on each line"))?;
                line.len()
            }
            None => rest.len(),
        };
        rest = skip_space(&rest[length..]);
    }
    let (mut counted, mut line) = (0, 1);
    let number = |(json, Fields(fields)): (&'a str, Fields<'a>)| {
        line += source.count_lines(&text[std::mem::replace(&mut counted, offset_in(text, json))..counted]);
        let mut names: Vec<_> = fields.iter().map(|(name, _)| name).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            let problem = source.problem(Code::Field, json, format!("the field {} is there twice", quoted(pair[0])));
            return Err(problem.remedy("remove one").into());
        }
        Ok(Record { text: json, line, fields })
    };
    objects.into_iter().map(number).collect()
}

/// An object's fields in their order.
pub(super) struct Fields<'a>(pub Vec<(Cow<'a, str>, &'a str)>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        while let Some((Key(name), json)) = map.next_entry::<Key, &RawValue>()? {
            self.0.push((name, json.get()));
        }
        Ok(self)
    }
}
