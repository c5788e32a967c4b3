//! The JSON that Label Studio writes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::source::Source;
use crate::{Code, Diagnostic, Result};

/// The bytes at either end of a file in which its keys are looked for. A long text may come before them.
const SAMPLE_BYTES: usize = 8192;

#[derive(Deserialize)]
pub(super) struct Task<'a> {
    #[serde(borrow)]
    pub id: Option<&'a RawValue>,
    pub data: BTreeMap<String, &'a RawValue>,
    #[serde(default, alias = "completions")]
    pub annotations: Vec<Annotation<'a>>,
}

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

fn has_key(source: &Source, key: &str) -> bool {
    let bytes = source.text().as_bytes();
    let ends = [&bytes[..bytes.len().min(SAMPLE_BYTES)], &bytes[bytes.len().saturating_sub(SAMPLE_BYTES)..]];
    ends.into_iter().any(|end| {
        memchr::memmem::find_iter(end, key).any(|at| end[at + key.len()..].trim_ascii_start().starts_with(b":"))
    })
}

fn is_minimal(source: &Source) -> bool {
    [r#""annotation_id""#, r#""annotator""#, r#""lead_time""#].iter().all(|key| has_key(source, key))
}

pub(in crate::format) fn recognises(source: &Source) -> bool {
    let has = |keys: &[&str]| keys.iter().any(|key| has_key(source, key));
    let is_full = || {
        has(&[r#""annotations""#, r#""completions""#])
            && has(&[r#""completed_by""#, r#""was_cancelled""#, r#""from_name""#, r#""total_annotations""#])
    };
    // Another dialect may carry an export along, beside entities of its own.
    source.text().trim_start().starts_with(['[', '{'])
        && (is_full() || is_minimal(source))
        && !has(&[r#"clusters""#, r#""coref_chains""#, r#""clusters_token_offsets""#])
}

pub(super) fn parse<'a>(source: &'a Source) -> Result<Vec<Task<'a>>> {
    let text = source.text();
    let tasks = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text),
        false => serde_json::Deserializer::from_str(text).into_iter().collect(),
    };
    tasks.map_err(|error| {
        let (code, message, remedy) = if error.is_data() && is_minimal(source) {
            (Code::MissingLayer, "this is Label Studio's JSON-MIN, which has no relations".into(), "export as JSON")
        } else {
            let code = if error.is_eof() { Code::CutOff } else { Code::Syntax };
            (code, format!("bad Label Studio export: {error}"), "export the project again, as JSON")
        };
        let line = (error.line() as u32).min(source.count_lines(text) + 1).max(1);
        Diagnostic::new(code, message).at(source.place(line)).remedy(remedy).into()
    })
}

/// The content of a JSON string.
pub(super) fn string(raw: &RawValue) -> Option<Cow<'_, str>> {
    let inside = raw.get().strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') { serde_json::from_str(raw.get()).ok().map(Cow::Owned) } else { Some(inside.into()) }
}

/// An id, whether it is a string or a number.
pub(super) fn plain(raw: &RawValue) -> Cow<'_, str> {
    string(raw).unwrap_or(raw.get().into())
}

/// An offset, also as a script may have rewritten it: `"7"` or `7.0`.
pub(super) fn offset(raw: &RawValue) -> Option<u32> {
    let written = raw.get().trim_matches('"');
    written.strip_suffix(".0").unwrap_or(written).parse().ok()
}

pub(super) fn annotator(annotation: &Annotation) -> Option<String> {
    let user = annotation.completed_by?;
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(user.get()).unwrap_or_default();
    let email = fields.get("email").copied().unwrap_or(user);
    let numbered = || format!("annotator-{}", plain(fields.get("id").copied().unwrap_or(user)));
    Some(string(email).filter(|email| !email.is_empty()).map_or_else(numbered, Cow::into_owned))
}
