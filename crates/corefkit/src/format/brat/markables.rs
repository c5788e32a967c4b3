//! From the annotations of an `.ann` file to mentions and links.

use std::cell::OnceCell;

use foldhash::{HashMap, HashMapExt, HashSet};

use super::lines::{Annotations, Attribute, TextBound};
use crate::diagnostic::quoted;
use crate::format::links::{self, Graph};
use crate::format::offsets::{self, Placed};
use crate::format::{ReadContext, labels};
use crate::model::{Extent, Meaning, Mention, MentionId};
use crate::source::{File, Source};
use crate::{Code, Log, ReadOptions, Result};

/// How a file says which spans corefer.
#[derive(Clone, Copy, PartialEq)]
enum Scheme {
    /// Relations join them. A label such as `COVID-19` is then a type like any other.
    Relations,
    /// They share a numbered label, as LitBank's `the_miller-7`.
    EntityLabels,
}

impl Scheme {
    fn detect(spans: &[PlacedSpan], annotations: &Annotations) -> Self {
        if !spans.iter().any(|span| is_numbered(span.written.label)) {
            return Self::Relations;
        }
        let mut meanings = annotations.relations.iter().map(|relation| Self::EntityLabels.meaning(relation.label));
        if meanings.any(|meaning| meaning == Meaning::Identity) { Self::Relations } else { Self::EntityLabels }
    }

    fn names_entity(self, span: &TextBound) -> bool {
        self == Self::EntityLabels && is_numbered(span.label)
    }

    /// What the label of a relation means.
    fn meaning(self, label: &str) -> Meaning {
        if label.starts_with(OTHER_PREFIX) {
            return Meaning::Other;
        }
        match label {
            // LitBank gives an apposition an entity of its own.
            "appos" if self == Self::EntityLabels => Meaning::Other,
            "Coreference" | "Equiv" => Meaning::Identity,
            _ => labels::meaning(label),
        }
    }
}

/// What the writer of brat puts before the label of a link that is not scored.
const OTHER_PREFIX: &str = "Other_";

/// Whether a label ends in a dash and a number.
fn is_numbered(label: &str) -> bool {
    let name = label.trim_end_matches(|character: char| character.is_ascii_digit());
    name.len() < label.len() && name.ends_with('-')
}

/// A span whose words were found.
struct PlacedSpan<'a> {
    written: &'a TextBound<'a>,
    extent: Extent,
}

pub(super) struct Markables<'a> {
    pub graph: Graph<'a>,
    source: &'a Source<'a>,
    options: &'a ReadOptions,
    annotations: &'a Annotations<'a>,
    /// Known once the spans are added.
    scheme: Scheme,
    /// The mention of each span and event; none if the span was broken and dropped.
    by_id: HashMap<&'a str, Option<MentionId>>,
    /// The ids at either end of any relation. Only spans on the same words need them, and many files have none.
    linked_ids: OnceCell<HashSet<&'a str>>,
}

impl<'a> Markables<'a> {
    pub fn new(context: &'a ReadContext, annotations: &'a Annotations) -> Self {
        Self {
            graph: Graph::new(context),
            source: context.source,
            options: context.options,
            annotations,
            scheme: Scheme::Relations,
            by_id: HashMap::with_capacity(annotations.spans.len()),
            linked_ids: OnceCell::new(),
        }
    }

    /// Makes the spans mentions. `extents` says for each where it is in `text_file`.
    pub fn add_spans(&mut self, extents: Vec<Placed>, text_file: &File, log: &mut Log) -> Result<()> {
        let mut spans = self.sound_spans(extents, text_file, log)?;
        self.scheme = Scheme::detect(&spans, self.annotations);
        spans.sort_by(|a, b| a.extent.cmp(&b.extent));
        for on_same_words in spans.chunk_by_mut(|a, b| a.extent == b.extent) {
            self.add_spans_on_same_words(on_same_words);
        }
        Ok(())
    }

    /// The spans that have words and an id of their own. The others are reported.
    fn sound_spans(&mut self, extents: Vec<Placed>, text_file: &File, log: &mut Log) -> Result<Vec<PlacedSpan<'a>>> {
        let source = self.source;
        let mut spans = Vec::with_capacity(extents.len());
        for (span, extent) in self.annotations.spans.iter().zip(extents) {
            if self.by_id.insert(span.id, None).is_some() {
                let problem = source.problem(Code::Syntax, span.id, format!("{} is used twice", quoted(span.id)));
                log.broken(problem.remedy("give each span its own id"))?;
                continue;
            }
            match extent {
                Ok(Some(extent)) => spans.push(PlacedSpan { written: span, extent }),
                Ok(None) => log.warn(offsets::wordless(source, span.id)),
                Err(message) => {
                    let remedy = format!("restore {} as it was annotated, or correct the offsets", text_file.name);
                    log.broken(source.problem(Code::Span, span.id, message).remedy(remedy))?;
                }
            }
        }
        Ok(spans)
    }

    /// A span that only gives a type to another's words is no second mention, but an attribute of that.
    ///
    /// LitBank has both `the_miller-7` and `NOM_PER` on "the miller". The main span is one that names an entity, or
    /// else one that is linked.
    fn add_spans_on_same_words(&mut self, spans: &mut [PlacedSpan<'a>]) {
        spans.sort_by_key(|span| (!self.scheme.names_entity(span.written), !self.is_linked(span.written)));
        let (main, others) = spans.split_first().expect("a chunk is never empty");
        let main_mention = self.add_mention(main);
        self.apply_span(main.written, main_mention);
        for span in others {
            let is_only_type = self.is_only_type(span.written, main.written);
            let mention = if is_only_type { main_mention } else { self.add_mention(span) };
            self.apply_span(span.written, mention);
        }
    }

    fn is_only_type(&self, span: &TextBound, main: &TextBound) -> bool {
        !self.scheme.names_entity(span) && (self.scheme.names_entity(main) || !self.is_linked(span))
    }

    fn is_linked(&self, span: &TextBound) -> bool {
        let ends = self.annotations.relations.iter().flat_map(|relation| [relation.anaphor, relation.antecedent]);
        self.linked_ids.get_or_init(|| ends.collect()).contains(span.id)
    }

    fn add_mention(&mut self, span: &PlacedSpan) -> MentionId {
        self.graph.add(links::markable(span.extent.clone()).on_line(span.written.line))
    }

    /// Gives `mention` the id and the label of `span`.
    fn apply_span(&mut self, span: &TextBound<'a>, mention: MentionId) {
        self.by_id.insert(span.id, Some(mention));
        if self.scheme.names_entity(span) {
            self.graph.put_in(mention, span.label);
        } else if span.label != "Mention" {
            add_type(&mut self.graph.mentions[mention], span.label);
        }
    }

    fn mention(&self, id: &str) -> Option<MentionId> {
        self.by_id.get(id).copied().flatten()
    }

    /// An event stands for its trigger.
    pub fn add_events(&mut self) {
        for event in &self.annotations.events {
            self.by_id.insert(event.id, self.mention(event.trigger));
        }
    }

    pub fn add_attributes(&mut self) {
        for attribute in &self.annotations.attributes {
            if let Some(owner) = self.mention(attribute.owner) {
                add_attribute(&mut self.graph.mentions[owner], attribute);
            }
        }
    }

    pub fn add_relations(&mut self, log: &mut Log) {
        for relation in &self.annotations.relations {
            let Some(anaphor) = self.end_of_link(relation.anaphor, log) else { continue };
            let Some(antecedent) = self.end_of_link(relation.antecedent, log) else { continue };
            let label = self.link_label(relation.label);
            self.graph.link(anaphor, antecedent, label, self.scheme.meaning(relation.label), relation.line);
        }
    }

    /// A relation's label without the writer's prefix, unless the option `links` names it as it is `written`.
    fn link_label(&self, written: &'a str) -> &'a str {
        match written.strip_prefix(OTHER_PREFIX) {
            Some(label) if !self.options.names_link(written) => label,
            _ => written,
        }
    }

    /// The mention with this id. Warns if there is none.
    fn end_of_link(&self, id: &str, log: &mut Log) -> Option<MentionId> {
        let mention = self.mention(id);
        if mention.is_none() {
            let message = format!("a link names {}, which is no span; it is dropped", quoted(id));
            log.warn(self.source.problem(Code::DanglingLink, id, message).remedy("remove or correct the link"));
        }
        mention
    }
}

/// Keeps a span's label as an attribute, or as two if it is like LitBank's `PROP_PER`.
fn add_type(mention: &mut Mention, label: &str) {
    let attributes = &mut mention.detail_mut().attributes;
    if let Some((mention_type @ ("PROP" | "NOM" | "PRON"), entity_type)) = label.split_once('_') {
        attributes.push(("mention_type".into(), mention_type.into()));
        attributes.push(("entity_type".into(), entity_type.into()));
    } else {
        attributes.push(("label".into(), label.into()));
    }
}

fn add_attribute(mention: &mut Mention, attribute: &Attribute) {
    // A binary attribute has no value.
    let value = if attribute.value.is_empty() { "true" } else { attribute.value };
    if attribute.name.eq_ignore_ascii_case("NonReferring") {
        let is_denied = value.eq_ignore_ascii_case("false") || value.eq_ignore_ascii_case("no");
        mention.detail_mut().non_referring = !is_denied;
    } else {
        mention.detail_mut().attributes.push((attribute.name.into(), value.into()));
    }
}
