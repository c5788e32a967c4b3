//! Label Studio's JSON export: tasks, each with the regions and relations of any number of annotators.

mod export;
mod text_field;

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};
use serde_json::value::RawValue;

use super::ReadContext;
use super::labels;
use super::links::Graph;
use super::offsets::{self, Claim};
use crate::diagnostic::quoted;
use crate::model::{Chars, Document, Draft, Mention, MentionId, Name, Span};
use crate::source::Source;
use crate::{Code, Log, Result};
pub(super) use export::recognises;
use export::{Annotation, Item, Task, Value, annotator, offset, plain, string};
use text_field::TextField;

/// The fields of a task's data that name its document, by precedence.
const NAME_FIELDS: [&str; 3] = ["doc_key", "doc_id", "document_id"];

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let tasks = export::parse(reading.source)?;
    let text_field = TextField::of(&tasks);
    let documents =
        log.each(reading.monitor, "reading", tasks, |task, log| read_task(reading, &task, &text_field, log))?;
    Ok(documents.into_iter().flatten().collect())
}

fn read_task(reading: &ReadContext, task: &Task, text_field: &TextField, log: &mut Log) -> Result<Vec<Document>> {
    let source = reading.source;
    let start = task.id.or(task.data.values().next().copied()).map_or(source.text(), RawValue::get);
    let name = NAME_FIELDS.iter().find_map(|&key| Some(plain(task.data.get(key)?).into()));
    let name: Option<String> = name.or_else(|| Some(format!("task-{}", plain(task.id?))));
    let mut latest = BTreeMap::new();
    let mut annotations: Vec<&Annotation> =
        task.annotations.iter().filter(|annotation| !annotation.was_cancelled).collect();
    annotations.sort_by_key(|annotation| &annotation.updated_at);
    for annotation in annotations {
        if latest.insert(annotator(annotation), annotation).is_some() {
            let problem = source.problem(
                Code::Ignored,
                start,
                "one user annotated this task twice; the one that was saved last counts",
            );
            log.warn(problem.remedy("delete the annotation that is out of date"));
        }
    }
    let mut documents = Vec::new();
    for (annotator, annotation) in latest {
        let regions = regions(source, annotation, log)?;
        let content = text_field
            .content(task, &regions)
            .map_err(|fault| source.problem(Code::MissingLayer, start, fault.message).remedy(fault.remedy))?;
        let claims = regions.iter().map(|region| Claim { fragments: &region.span, quote: region.quote.as_deref() });
        let (text, extents) = offsets::place(&content, &claims.collect::<Vec<_>>());
        let (mut graph, mut ids) = (Graph::new(reading), HashMap::with_capacity(regions.len()));
        for (region, extent) in regions.iter().zip(extents) {
            let written = region.item.kind.get();
            match extent {
                Ok(None) => log.warn(offsets::wordless(source, written)),
                Ok(Some(extent)) => {
                    let add = || graph.add(Mention::new(extent, 0).on_line(source.line_of(written)));
                    // Each control has an item of its own, under the region's one id.
                    let id = *ids
                        .entry(region.item.id.map_or_else(|| format!("\0{}", ids.len()).into(), plain))
                        .or_insert_with(add);
                    describe(&mut graph.mentions[id as usize], region.item);
                }
                Err(message) => {
                    // An export is one line, which does not say where to look.
                    let remedy = format!("mark the region again, in {}", quoted(name.as_deref().unwrap_or("its task")));
                    log.broken(source.problem(Code::Span, written, message).remedy(remedy))?;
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

struct Region<'a> {
    item: &'a Item<'a>,
    span: [Span<Chars>; 1],
    quote: Option<Cow<'a, str>>,
}

fn regions<'a>(source: &Source, annotation: &'a Annotation, log: &mut Log) -> Result<Vec<Region<'a>>> {
    let mut regions: Vec<Region> = Vec::new();
    for item in &annotation.result {
        let Some(Value { start: Some(start), end, text, .. }) = item.value else { continue };
        if let Some(first) = regions.first().filter(|first| first.item.to_name != item.to_name) {
            let message =
                format!("regions are in two texts, {} and {}", quoted(&first.item.to_name), quoted(&item.to_name));
            log.broken(source.problem(Code::Span, start.get(), message).remedy("show one <Text> in each task"))?;
            continue;
        }
        match (offset(start), end.and_then(offset)) {
            (Some(start), Some(end)) => {
                let span = [Span::new(start, end)];
                // A note on a region has what was typed where the region's words would be.
                let quote =
                    text.and_then(string).or_else(|| regions.last().filter(|last| last.span == span)?.quote.clone());
                regions.push(Region { item, span, quote });
            }
            _ => {
                let problem = source.problem(Code::Span, start.get(), "a region is not a span of characters");
                log.broken(problem.remedy("annotate a <Text>, not <HyperText> or <Paragraphs>"))?;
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
                    graph.link(anaphor, antecedent, label, labels::meaning(label), source.line_of(item.kind.get()));
                }
            }
            [Err(id), _] | [_, Err(id)] => {
                let message = format!("a relation names {}, which is no region; it is dropped", quoted(id));
                log.warn(source.problem(Code::DanglingLink, item.kind.get(), message).remedy("remove the relation"));
            }
        }
    }
}
