//! The JSON that Label Studio writes.
//!
//! The structs are named as Label Studio names its objects. Users see those names in serde's messages.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::model::{Chars, Span};
use crate::source::Source;
use crate::{Code, Diagnostic, Result};

/// The bytes at either end of a file in which its keys are looked for. A long text may come before them.
const SAMPLE_BYTES: usize = 8192;

/// The fields of a task's data that name its document, by precedence.
pub(super) const NAME_FIELDS: [&str; 3] = ["doc_key", "doc_id", "document_id"];

/// One text, with all that was annotated in it.
#[derive(Deserialize)]
pub(super) struct Task<'a> {
    #[serde(borrow)]
    pub id: Option<&'a RawValue>,
    pub data: BTreeMap<String, &'a RawValue>,
    #[serde(default, alias = "completions")]
    pub annotations: Vec<Annotation<'a>>,
}

/// What one user did in one task.
#[derive(Deserialize)]
pub(super) struct Annotation<'a> {
    /// A number, or an object that describes the user.
    #[serde(borrow)]
    pub completed_by: Option<&'a RawValue>,
    #[serde(default)]
    pub was_cancelled: bool,
    /// In ISO 8601, which sorts by time.
    pub updated_at: Option<String>,
    pub result: Vec<Item<'a>>,
}

/// A relation, or what one control says of a region. Raw values are slices of the file, and so know their line.
#[derive(Deserialize)]
pub(super) struct Item<'a> {
    #[serde(borrow, rename = "type")]
    pub kind: &'a RawValue,
    pub id: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub from_name: Cow<'a, str>,
    #[serde(borrow, default)]
    pub to_name: Cow<'a, str>,
    pub value: Option<Value<'a>>,
    pub from_id: Option<&'a RawValue>,
    pub to_id: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub direction: Cow<'a, str>,
    pub labels: Option<Vec<String>>,
}

/// Where a region is, and what a control says of it.
#[derive(Deserialize)]
pub(super) struct Value<'a> {
    #[serde(borrow)]
    pub start: Option<&'a RawValue>,
    pub end: Option<&'a RawValue>,
    /// The region's words, or a list of what was typed about it.
    pub text: Option<&'a RawValue>,
    #[serde(default)]
    pub labels: Vec<String>,
    #[serde(default)]
    pub choices: Vec<String>,
}

impl Task<'_> {
    /// The name of its document.
    pub fn name(&self) -> Option<String> {
        if let Some(name) = NAME_FIELDS.iter().find_map(|&field| self.data.get(field)) {
            return Some(id_text(name).into());
        }
        Some(format!("task-{}", id_text(self.id?)))
    }
}

impl Annotation<'_> {
    /// The user's email address or, failing that, a name made from their number.
    pub fn annotator(&self) -> Option<String> {
        let user = self.completed_by?;
        // A user who is no object has no fields, and stands for each of them.
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(user.get()).unwrap_or_default();
        let email = fields.get("email").copied().unwrap_or(user);
        if let Some(email) = string(email)
            && !email.is_empty()
        {
            return Some(email.into_owned());
        }
        let id = fields.get("id").copied().unwrap_or(user);
        Some(format!("annotator-{}", id_text(id)))
    }
}

impl Value<'_> {
    /// Nothing unless both ends are offsets.
    pub fn span(&self) -> Option<Span<Chars>> {
        Some(Span::new(offset(self.start?)?, offset(self.end?)?))
    }

    /// What was typed about the region into a text area.
    pub fn notes(&self) -> Vec<String> {
        match self.text {
            // A list of anything but strings holds no notes.
            Some(text) if text.get().starts_with('[') => serde_json::from_str(text.get()).unwrap_or_default(),
            _ => Vec::new(),
        }
    }
}

pub(in crate::format) fn recognises(source: &Source) -> bool {
    source.text().trim_start().starts_with(['[', '{'])
        && (is_full_export(source) || is_minimal_export(source))
        && !has_other_dialects_entities(source)
}

fn is_full_export(source: &Source) -> bool {
    has_any_key(source, &[r#""annotations""#, r#""completions""#])
        && has_any_key(source, &[r#""completed_by""#, r#""was_cancelled""#, r#""from_name""#, r#""total_annotations""#])
}

/// JSON-MIN is recognised only to say that it cannot be read.
fn is_minimal_export(source: &Source) -> bool {
    [r#""annotation_id""#, r#""annotator""#, r#""lead_time""#].iter().all(|key| has_key(source, key))
}

/// Another dialect may carry an export along.
///
/// The first key has no opening quote, so as to match `predicted_clusters` too.
fn has_other_dialects_entities(source: &Source) -> bool {
    has_any_key(source, &[r#"clusters""#, r#""coref_chains""#, r#""clusters_token_offsets""#])
}

fn has_any_key(source: &Source, keys: &[&str]) -> bool {
    keys.iter().any(|key| has_key(source, key))
}

/// Whether `key` stands before a colon, near the start or the end of the file.
fn has_key(source: &Source, key: &str) -> bool {
    let bytes = source.text().as_bytes();
    let head = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let tail = &bytes[bytes.len().saturating_sub(SAMPLE_BYTES)..];
    is_before_colon(key, head) || is_before_colon(key, tail)
}

fn is_before_colon(key: &str, bytes: &[u8]) -> bool {
    memchr::memmem::find_iter(bytes, key).any(|start| bytes[start + key.len()..].trim_ascii_start().starts_with(b":"))
}

/// Reads a list of tasks, or one task after another.
pub(super) fn parse<'a>(source: &'a Source) -> Result<Vec<Task<'a>>> {
    let text = source.text();
    let tasks = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::Deserializer::from_str(text).into_iter().collect()
    };
    tasks.map_err(|error| unreadable(source, &error).into())
}

fn unreadable(source: &Source, error: &serde_json::Error) -> Diagnostic {
    let last_line = source.count_lines(source.text()) + 1;
    let place = source.place((error.line() as u32).clamp(1, last_line));
    if error.is_data() && is_minimal_export(source) {
        let message = "this is Label Studio's JSON-MIN, which has no relations";
        return Diagnostic::new(Code::MissingLayer, message).at(place).remedy("export as JSON");
    }
    let code = if error.is_eof() { Code::CutOff } else { Code::Syntax };
    let message = format!("bad Label Studio export: {error}");
    Diagnostic::new(code, message).at(place).remedy("export the project again, as JSON")
}

/// The content of a JSON string. It is borrowed unless it has escapes.
pub(super) fn string(raw: &RawValue) -> Option<Cow<'_, str>> {
    let inside = raw.get().strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') { serde_json::from_str(raw.get()).ok().map(Cow::Owned) } else { Some(inside.into()) }
}

/// An id, whether it is a string or a number.
pub(super) fn id_text(raw: &RawValue) -> Cow<'_, str> {
    string(raw).unwrap_or(raw.get().into())
}

/// An offset, also as a script may have rewritten it: `"7"` or `7.0`.
fn offset(raw: &RawValue) -> Option<u32> {
    let written = raw.get().trim_matches('"');
    written.strip_suffix(".0").unwrap_or(written).parse().ok()
}
