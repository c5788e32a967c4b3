//! brat standoff: an `.ann` file of spans and relations, beside the `.txt` file that they point into.

mod lines;

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use super::ReadContext;
use super::labels;
use super::links::Graph;
use super::offsets::{self, Claim};
use crate::diagnostic::quoted;
use crate::model::{Document, Draft, Extent, Meaning, Mention, MentionId, Name};
use crate::source::{File, Source};
use crate::{Code, Diagnostic, Log, Result};
use lines::{Attribute, Lines, Marked};

/// The markable of each id; none if the span was broken and dropped.
type Ids<'a> = HashMap<&'a str, Option<MentionId>>;

pub(super) fn recognises(source: &Source) -> bool {
    let mut lines = Lines::default();
    let sample = source.lines(source.text()).map(str::trim_start).filter(|line| !line.is_empty()).take(super::SAMPLE);
    for line in sample {
        if lines.add(line, 0).is_none() {
            return false;
        }
        if !lines.spans.is_empty() {
            return true;
        }
    }
    false
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let source = reading.source;
    let lines = Lines::parse(source, log)?;
    let file = text_file(reading)?;
    let bytes = file.bytes()?;
    let content = Source::decode(file.name.clone(), &bytes, reading.options.encoding.0)?;
    let claims = lines.spans.iter();
    let claims: Vec<_> = claims
        .map(|span| Claim { fragments: &lines.fragments[span.fragments.clone()], quote: Some(span.quote) })
        .collect();
    let (text, extents) = offsets::place(content.text(), &claims);

    let mut ids = Ids::with_capacity_and_hasher(lines.spans.len(), Default::default());
    let mut spans = Vec::with_capacity(lines.spans.len());
    for (span, extent) in lines.spans.iter().zip(extents) {
        match (ids.insert(span.id, None), extent) {
            (None, Ok(Some(extent))) => spans.push((span, extent)),
            (None, Ok(None)) => log.warn(offsets::wordless(source, span.id)),
            (None, Err(message)) => {
                let remedy = format!("restore {} as it was annotated, or correct the offsets", file.name);
                log.broken(source.problem(Code::Span, span.id, message).remedy(remedy))?;
            }
            (Some(_), _) => {
                let problem = source.problem(Code::Syntax, span.id, format!("{} is used twice", quoted(span.id)));
                log.broken(problem.remedy("give each span its own id"))?;
            }
        }
    }
    let mut graph = Graph::new(reading);
    // Where links make the entities, a label such as `COVID-19` is a type.
    let has_entity_labels = spans.iter().any(|(span, _)| is_numbered(span.label))
        && lines.relations.iter().all(|relation| meaning(relation.label, true).1 != Meaning::Identity);
    add_spans(spans, has_entity_labels, &lines, &mut graph, &mut ids);
    for (event, trigger) in &lines.events {
        ids.insert(event, ids.get(trigger).copied().flatten());
    }
    for attribute in &lines.attributes {
        if let Some(&Some(owner)) = ids.get(attribute.owner) {
            add_attribute(&mut graph.mentions[owner as usize], attribute);
        }
    }
    for relation in &lines.relations {
        match relation.ends.map(|id| ids.get(id).copied().flatten().ok_or(id)) {
            [Ok(anaphor), Ok(antecedent)] => {
                let (label, meaning) = meaning(relation.label, has_entity_labels);
                graph.link(anaphor, antecedent, label, meaning, relation.line);
            }
            [Err(id), _] | [_, Err(id)] => {
                let message = format!("a link names {}, which is no span; it is dropped", quoted(id));
                log.warn(source.problem(Code::DanglingLink, id, message).remedy("remove or correct the link"));
            }
        }
    }
    let draft = Draft { place: source.place(1), ..Draft::new(Name::default(), text) };
    Ok(vec![graph.finish(draft, log)?])
}

fn text_file(reading: &ReadContext) -> Result<File> {
    let stem = reading.file.stem();
    let find = |extension| reading.files.companion(reading.file, &format!("{stem}.{extension}"));
    ["txt", "TXT", "txt.gz"].into_iter().find_map(find).ok_or_else(|| {
        let problem = Diagnostic::new(Code::MissingFile, format!("its text, `{stem}.txt`, is not beside it"));
        problem.at(reading.source.place(0)).remedy("keep each .ann file with its .txt file").into()
    })
}

/// Whether a label could name an entity, as LitBank's `the_miller-7`.
fn is_numbered(label: &str) -> bool {
    let name = label.trim_end_matches(|character: char| character.is_ascii_digit());
    name.len() < label.len() && name.ends_with('-')
}

/// Makes the spans markables. One that only gives a type to another's words becomes an attribute of that.
fn add_spans<'a>(
    mut spans: Vec<(&Marked<'a>, Extent)>,
    has_entity_labels: bool,
    lines: &Lines,
    graph: &mut Graph,
    ids: &mut Ids<'a>,
) {
    let names_entity = |label| has_entity_labels && is_numbered(label);
    // Only spans on the same words need it, and many files have none.
    let linked = LazyCell::new(|| lines.relations.iter().flat_map(|relation| relation.ends).collect::<HashSet<_>>());
    spans.sort_by(|(_, a), (_, b)| a.cmp(b));
    for alike in spans.chunk_by_mut(|(_, a), (_, b)| a == b) {
        alike.sort_by_key(|(span, _)| (!names_entity(span.label), !linked.contains(span.id)));
        let (first, host) = (alike[0].0, graph.mentions.len() as MentionId);
        for (index, (span, extent)) in alike.iter().enumerate() {
            let is_entity = names_entity(span.label);
            let only_types = index > 0 && !is_entity && (names_entity(first.label) || !linked.contains(span.id));
            let id = if only_types { host } else { graph.add(Mention::new(extent.clone(), 0).on_line(span.line)) };
            ids.insert(span.id, Some(id));
            if is_entity {
                graph.put_in(id, span.label);
            } else if span.label != "Mention" {
                let attributes = &mut graph.mentions[id as usize].detail_mut().attributes;
                match span.label.split_once('_') {
                    Some((kind @ ("PROP" | "NOM" | "PRON"), class)) => {
                        attributes.extend([("mention_type".into(), kind.into()), ("entity_type".into(), class.into())])
                    }
                    _ => attributes.push(("label".into(), span.label.into())),
                }
            }
        }
    }
}

fn add_attribute(mention: &mut Mention, &Attribute { name, value, .. }: &Attribute) {
    let value = if value.is_empty() { "true" } else { value };
    if name.eq_ignore_ascii_case("NonReferring") {
        mention.detail_mut().non_referring = !["false", "no"].iter().any(|no| value.eq_ignore_ascii_case(no));
    } else {
        mention.detail_mut().attributes.push((name.into(), value.into()));
    }
}

fn meaning(label: &str, has_entity_labels: bool) -> (&str, Meaning) {
    match label.strip_prefix("Other_") {
        Some(label) => (label, Meaning::Other),
        // LitBank gives an apposition an entity of its own.
        None if has_entity_labels && label == "appos" => (label, Meaning::Other),
        None if matches!(label, "Coreference" | "Equiv") => (label, Meaning::Identity),
        None => (label, labels::meaning(label)),
    }
}
