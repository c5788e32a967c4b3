//! Label Studio's JSON export: tasks, each with the regions and relations of any number of annotators.

mod export;
mod regions;
mod text_field;

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};
use serde_json::value::RawValue;

use super::ReadContext;
use super::labels;
use super::links::{Graph, markable};
use super::offsets::{self, Placed, StandoffSpan};
use crate::diagnostic::quoted;
use crate::model::{Document, Draft, Mention, MentionId, Name};
use crate::source::Source;
use crate::{Code, Log, Result};
pub(super) use export::recognises;
use export::{Annotation, Item, Task, id_text};
use regions::Region;
use text_field::TextField;

/// The mention of each region, by the region's id.
type MentionsById<'a> = HashMap<Cow<'a, str>, MentionId>;

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let tasks = export::parse(context.source)?;
    let text_field = TextField::find(&tasks);
    let by_task = log
        .each(context.monitor, "reading", tasks, |task, log| TaskReader::new(context, &task, &text_field).read(log))?;
    Ok(by_task.into_iter().flatten().collect())
}

struct TaskReader<'a> {
    context: &'a ReadContext<'a>,
    task: &'a Task<'a>,
    text_field: &'a TextField,
    name: Option<String>,
    /// A slice of the file that stands for the whole task in messages.
    landmark: &'a str,
}

impl<'a> TaskReader<'a> {
    fn new(context: &'a ReadContext<'a>, task: &'a Task<'a>, text_field: &'a TextField) -> Self {
        let first_value = task.data.values().next().copied();
        let landmark = task.id.or(first_value).map_or(context.source.text(), RawValue::get);
        Self { context, task, text_field, name: task.name(), landmark }
    }

    /// One document for each annotator.
    fn read(&self, log: &mut Log) -> Result<Vec<Document>> {
        let mut documents = Vec::new();
        for (annotator, annotation) in self.latest_annotations(log) {
            let mut document = self.read_annotation(annotation, log)?;
            document.annotator = annotator;
            documents.push(document);
        }
        Ok(documents)
    }

    /// What each annotator saved last.
    fn latest_annotations(&self, log: &mut Log) -> BTreeMap<Option<String>, &'a Annotation<'a>> {
        let mut annotations: Vec<&Annotation> =
            self.task.annotations.iter().filter(|annotation| !annotation.was_cancelled).collect();
        annotations.sort_by_key(|annotation| &annotation.updated_at);
        let mut latest = BTreeMap::new();
        for annotation in annotations {
            let earlier = latest.insert(annotation.annotator(), annotation);
            if earlier.is_some() {
                let message = "one user annotated this task twice; the one that was saved last counts";
                let problem = self.context.source.problem(Code::Ignored, self.landmark, message);
                log.warn(problem.remedy("delete the annotation that is out of date"));
            }
        }
        latest
    }

    fn read_annotation(&self, annotation: &'a Annotation, log: &mut Log) -> Result<Document> {
        let source = self.context.source;
        let regions = regions::read(source, annotation, log)?;
        let content = self.text_field.content(self.task, &regions).map_err(|no_text| {
            source.problem(Code::MissingLayer, self.landmark, no_text.message).remedy(no_text.remedy)
        })?;
        let standoff_spans: Vec<StandoffSpan> = regions.iter().map(Region::standoff_span).collect();
        let (text, extents) = offsets::place(&content, &standoff_spans);

        let mut graph = Graph::new(self.context);
        let mentions = self.add_mentions(&regions, extents, &mut graph, log)?;
        for item in &annotation.result {
            if item.kind.get() == r#""relation""# {
                add_relation(source, item, &mentions, &mut graph, log);
            }
        }

        let name = self.name.as_ref().map_or_else(Name::default, Name::given);
        let place = source.place(source.line_of(self.landmark));
        graph.finish(Draft { place, ..Draft::new(name, text) }, log)
    }

    /// Adds one mention for all `regions` with the same id. `extents` say where each region was found.
    fn add_mentions(
        &self,
        regions: &[Region<'a>],
        extents: Vec<Placed>,
        graph: &mut Graph,
        log: &mut Log,
    ) -> Result<MentionsById<'a>> {
        let source = self.context.source;
        let mut mentions = MentionsById::with_capacity(regions.len());
        for (Region { item, .. }, extent) in regions.iter().zip(extents) {
            let written = item.kind.get();
            match extent {
                Ok(Some(extent)) => {
                    let region_id = match item.id {
                        Some(id) => id_text(id),
                        // A region without an id gets one that Label Studio never writes.
                        None => format!("\0{}", mentions.len()).into(),
                    };
                    let mention = *mentions
                        .entry(region_id)
                        .or_insert_with(|| graph.add(markable(extent).on_line(source.line_of(written))));
                    add_attributes(&mut graph.mentions[mention], item);
                }
                Ok(None) => log.warn(offsets::wordless(source, written)),
                Err(message) => {
                    // An export is one line, which does not say where to look.
                    let task = quoted(self.name.as_deref().unwrap_or("its task"));
                    let remedy = format!("mark the region again, in {task}");
                    log.broken(source.problem(Code::Span, written, message).remedy(remedy))?;
                }
            }
        }
        Ok(mentions)
    }
}

/// Labels become the attribute `label`. Choices and notes are named after their control.
fn add_attributes(mention: &mut Mention, item: &Item) {
    let Some(value) = &item.value else { return };
    for label in &value.labels {
        mention.detail_mut().attributes.push(("label".into(), label.clone()));
    }
    for answer in value.choices.iter().cloned().chain(value.notes()) {
        mention.detail_mut().attributes.push((item.from_name.to_string(), answer));
    }
}

/// Adds one link for each label of `relation`, or one without a label.
fn add_relation(source: &Source, relation: &Item, mentions: &MentionsById, graph: &mut Graph, log: &mut Log) {
    let written = relation.kind.get();
    let (anaphor, antecedent) = match relation_ends(relation, mentions) {
        Ok(ends) => ends,
        Err(unknown_id) => {
            let message = format!("a relation names {}, which is no region; it is dropped", quoted(&unknown_id));
            log.warn(source.problem(Code::DanglingLink, written, message).remedy("remove the relation"));
            return;
        }
    };
    let unlabelled = [String::new()];
    let relation_labels = match relation.labels.as_deref() {
        None | Some([]) => &unlabelled,
        Some(given) => given,
    };
    let line = source.line_of(written);
    for label in relation_labels {
        graph.link(anaphor, antecedent, label, labels::meaning(label), line);
    }
}

/// The anaphor and the antecedent, or the first of their ids that is no region's.
fn relation_ends(relation: &Item, mentions: &MentionsById) -> Result<(MentionId, MentionId), String> {
    let mut anaphor_id = relation.from_id;
    let mut antecedent_id = relation.to_id;
    if relation.direction == "left" {
        std::mem::swap(&mut anaphor_id, &mut antecedent_id);
    }
    Ok((mention_with_id(anaphor_id, mentions)?, mention_with_id(antecedent_id, mentions)?))
}

/// The error is the id. One that is missing counts as empty.
fn mention_with_id(id: Option<&RawValue>, mentions: &MentionsById) -> Result<MentionId, String> {
    let id = id.map_or(Cow::Borrowed(""), id_text);
    mentions.get(id.as_ref()).copied().ok_or_else(|| id.into_owned())
}
