//! Label Studio's JSON export: tasks, each with the regions and relations of any number of annotators.

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::Reading;
use super::links::{Graph, Meaning};
use super::offsets::{self, Claim};
use crate::diagnostic::quoted;
use crate::model::{Chars, Document, Draft, Mention, MentionId, Name, Span};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result};

/// The bytes at either end of a file in which its keys are looked for. A long text may come before them.
const SAMPLE_BYTES: usize = 8192;

#[derive(Deserialize)]
struct Task<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    data: BTreeMap<String, &'a RawValue>,
    #[serde(default, alias = "completions")]
    annotations: Vec<Annotation<'a>>,
}

#[derive(Deserialize)]
struct Annotation<'a> {
    /// A number, or an object that describes the user.
    #[serde(borrow)]
    completed_by: Option<&'a RawValue>,
    #[serde(default)]
    was_cancelled: bool,
    result: Vec<Item<'a>>,
}

/// A relation, or what one control says of a region. Raw values are slices of the file, and so know their line.
#[derive(Deserialize)]
struct Item<'a> {
    #[serde(borrow, rename = "type")]
    kind: &'a RawValue,
    id: Option<&'a RawValue>,
    #[serde(borrow, default)]
    from_name: Cow<'a, str>,
    #[serde(borrow, default)]
    to_name: Cow<'a, str>,
    value: Option<Value<'a>>,
    from_id: Option<&'a RawValue>,
    to_id: Option<&'a RawValue>,
    #[serde(borrow, default)]
    direction: Cow<'a, str>,
    labels: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Value<'a> {
    #[serde(borrow)]
    start: Option<&'a RawValue>,
    end: Option<&'a RawValue>,
    /// The region's words, or a list of what was typed about it.
    text: Option<&'a RawValue>,
    #[serde(default)]
    labels: Vec<String>,
    #[serde(default)]
    choices: Vec<String>,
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

pub(super) fn recognises(source: &Source) -> bool {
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

pub(super) fn read(reading: &Reading, log: &mut Log) -> Result<Vec<Document>> {
    let tasks = parse(reading.source)?;
    let documents = log.each(reading.monitor, "reading", tasks, |task, log| read_task(reading, &task, log))?;
    Ok(documents.into_iter().flatten().collect())
}

fn parse<'a>(source: &'a Source) -> Result<Vec<Task<'a>>> {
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
fn string(raw: &RawValue) -> Option<Cow<'_, str>> {
    let inside = raw.get().strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') { serde_json::from_str(raw.get()).ok().map(Cow::Owned) } else { Some(inside.into()) }
}

/// An id, whether it is a string or a number.
fn plain(raw: &RawValue) -> Cow<'_, str> {
    string(raw).unwrap_or(raw.get().into())
}

/// An offset, also as a script may have rewritten it: `"7"` or `7.0`.
fn offset(raw: &RawValue) -> Option<u32> {
    let written = raw.get().trim_matches('"');
    written.strip_suffix(".0").unwrap_or(written).parse().ok()
}

fn annotator(annotation: &Annotation) -> Option<String> {
    let user = annotation.completed_by?;
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(user.get()).unwrap_or_default();
    let email = fields.get("email").copied().unwrap_or(user);
    let numbered = || format!("annotator-{}", plain(fields.get("id").copied().unwrap_or(user)));
    Some(string(email).filter(|email| !email.is_empty()).map_or_else(numbered, Cow::into_owned))
}

fn read_task(reading: &Reading, task: &Task, log: &mut Log) -> Result<Vec<Document>> {
    let source = reading.source;
    let start = task.id.or(task.data.values().next().copied()).map_or(source.text(), RawValue::get);
    let name = ["doc_key", "doc_id", "document_id"].iter().find_map(|&key| Some(plain(task.data.get(key)?).into()));
    let name: Option<String> = name.or_else(|| Some(format!("task-{}", plain(task.id?))));
    let mut latest = BTreeMap::new();
    for annotation in task.annotations.iter().filter(|annotation| !annotation.was_cancelled) {
        if latest.insert(annotator(annotation), annotation).is_some() {
            let problem = source.problem(Code::Ignored, start, "one user annotated this task twice; the last counts");
            log.warn(problem.remedy("delete the annotation that is out of date"));
        }
    }
    let mut documents = Vec::new();
    for (annotator, annotation) in latest {
        let regions = regions(source, annotation, log)?;
        let Some(content) = content(task, regions.first().map_or("text", |region| &region.item.to_name)) else {
            let problem = source.problem(Code::MissingLayer, start, "the task's data does not hold its text");
            return Err(problem.remedy("import the text itself, not its address, and export again").into());
        };
        let claims = regions.iter().map(|region| Claim { fragments: &region.span, quote: region.quote.as_deref() });
        let (text, extents) = offsets::place(&content, &claims.collect::<Vec<_>>());
        let (mut graph, mut ids) = (Graph::new(reading), HashMap::default());
        for (region, extent) in regions.iter().zip(extents) {
            let written = region.item.kind.get();
            match extent {
                Ok(extent) => {
                    let add = || graph.add(Mention::new(extent, 0).on_line(source.line_of(written)));
                    // Each control has an item of its own, under the region's one id.
                    let id = *ids
                        .entry(region.item.id.map_or_else(|| format!("\0{}", ids.len()).into(), plain))
                        .or_insert_with(add);
                    describe(&mut graph.mentions[id as usize], region.item);
                }
                Err(message) => {
                    log.broken(source.problem(Code::Span, written, message).remedy("mark the region again"))?;
                }
            }
        }
        add_relations(source, annotation, &ids, &mut graph, log);
        let draft = Draft::new(name.clone().map(Name::given).unwrap_or_default(), text);
        let mut document = graph.finish(Draft { place: source.place(source.line_of(start)), ..draft }, log)?;
        document.annotator = annotator;
        documents.push(document);
    }
    Ok(documents)
}

/// The text that was annotated. An export names the tag that showed it, which need not be the field's name.
fn content<'a>(task: &Task<'a>, tag: &str) -> Option<Cow<'a, str>> {
    let named = [tag, "text"].into_iter().find_map(|key| string(task.data.get(key)?));
    let longest = || task.data.values().filter_map(|&value| string(value)).max_by_key(|text| text.len());
    let is_address = |text: &str| {
        ["http://", "https://", "s3://", "gs://", "/data/"].iter().any(|start| text.starts_with(start))
            && !text.contains(' ')
    };
    named.or_else(longest).filter(|text| !is_address(text))
}

struct Region<'a> {
    item: &'a Item<'a>,
    span: [Span<Chars>; 1],
    quote: Option<Cow<'a, str>>,
}

fn regions<'a>(source: &Source, annotation: &'a Annotation, log: &mut Log) -> Result<Vec<Region<'a>>> {
    let mut regions: Vec<Region> = Vec::new();
    for item in &annotation.result {
        let Some(Value { start: Some(start), end, text, .. }) = item.value else { continue };
        let is_same_text = regions.first().is_none_or(|first| first.item.to_name == item.to_name);
        match (offset(start), end.and_then(offset)) {
            (Some(start), Some(end)) if is_same_text => {
                regions.push(Region { item, span: [Span::new(start, end)], quote: text.and_then(string) });
            }
            _ => {
                let problem = source.problem(Code::Span, start.get(), "a region is not a span of the task's one text");
                log.broken(problem.remedy("annotate a single <Text>, not <HyperText> or <Paragraphs>"))?;
            }
        }
    }
    Ok(regions)
}

fn describe(mention: &mut Mention, item: &Item) {
    let Some(value) = &item.value else { return };
    let typed: Vec<String> = value
        .text
        .filter(|text| text.get().starts_with('['))
        .and_then(|text| serde_json::from_str(text.get()).ok())
        .unwrap_or_default();
    let labels = value.labels.iter().map(|label| ("label", label));
    for (name, value) in labels.chain(value.choices.iter().chain(&typed).map(|value| (&*item.from_name, value))) {
        mention.detail_mut().attributes.push((name.into(), value.clone()));
    }
}

fn add_relations(
    source: &Source,
    annotation: &Annotation,
    ids: &HashMap<Cow<str>, MentionId>,
    graph: &mut Graph,
    log: &mut Log,
) {
    for item in annotation.result.iter().filter(|item| item.kind.get() == r#""relation""#) {
        let mut ends = [item.from_id, item.to_id].map(|id| id.map(plain).unwrap_or_default());
        if item.direction == "left" {
            ends.reverse();
        }
        match ends.each_ref().map(|id| ids.get(id).ok_or(id)) {
            [Ok(&anaphor), Ok(&antecedent)] => {
                let labels = item.labels.as_deref().unwrap_or_default();
                for label in labels.iter().map(String::as_str).chain(labels.is_empty().then_some("")) {
                    graph.link(anaphor, antecedent, label, Meaning::of(label), source.line_of(item.kind.get()));
                }
            }
            [Err(id), _] | [_, Err(id)] => {
                let message = format!("a relation names {}, which is no region; it is dropped", quoted(id));
                log.warn(source.problem(Code::DanglingLink, item.kind.get(), message).remedy("remove the relation"));
            }
        }
    }
}
