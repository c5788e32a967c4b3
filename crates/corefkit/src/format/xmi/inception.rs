//! INCEpTION's types: chains, or spans that relations or an entity id join.
//!
//! A chain is a linked list, through `first` and `next`. A relation leads from its `Governor`, the anaphor, to its
//! `Dependent`, the antecedent:
//!
//! ```text
//! <custom:Referent xmi:id="1" begin="0" end="4"/>
//! <custom:Referent xmi:id="2" begin="10" end="15"/>
//! <custom:Coref xmi:id="3" Governor="2" Dependent="1" label="ana"/>
//! ```

use foldhash::{HashMap, HashSet};

use super::cas::{Cas, Element, has_offsets, type_name, xmi_id};
use super::layers::{self, features, is_chain, is_relation};
use super::placing::{self, Fragment, PlacedMarkable};
use crate::diagnostic::quoted;
use crate::format::layer_choice::{self, is_about_reference};
use crate::format::links::Graph;
use crate::format::webanno::conventions;
use crate::format::{ReadContext, labels};
use crate::model::{Document, MentionId};
use crate::{Code, Log, Result};

pub(super) fn read(context: &ReadContext, cas: &Cas, log: &mut Log) -> Result<Document> {
    let possible_layers = layers::possible_layers(cas);
    if possible_layers.is_empty() && !context.options.is_for_syntax {
        check_for_other_types(cas, log)?;
    }
    let (example, layering) = layer_choice::choose(&possible_layers, context.options);
    let layer = match example {
        Some(chain) if is_chain(chain) => LayerContent::from_chains(cas, chain, log),
        Some(span) => LayerContent::from_spans(context, cas, span, log),
        None => LayerContent::default(),
    };
    let fragments: Vec<Fragment> = layer.spans.iter().map(|&span| Fragment { markable: span, surface: span }).collect();
    let (draft, markables) = placing::place(cas, &fragments, log)?;

    let mut mentions = Mentions { graph: Graph::new(context), by_id: HashMap::default() };
    for markable in markables {
        mentions.add(markable, &layer);
    }
    for link in &layer.links {
        if layer.is_chains {
            mentions.link_in_chain(link, cas);
        } else {
            mentions.link_by_relation(link, cas);
        }
    }
    let mut document = mentions.graph.finish(draft, log)?;
    document.provenance.layering = layering;
    Ok(document)
}

/// Refuses a file whose coreference is in the types of another tool, which would otherwise seem to have none.
fn check_for_other_types(cas: &Cas, log: &mut Log) -> Result<()> {
    let foreign = cas.elements().find(|&element| has_offsets(element) && is_about_reference(type_name(element)));
    let Some(element) = foreign else { return Ok(()) };
    let name = quoted(type_name(element));
    let message = format!("the type {name} is neither INCEpTION's nor CorefAnnotator's, and is not read");
    log.broken(cas.problem(Code::UnknownFormat, element, message).remedy("export the annotation in another format"))
}

/// A relation, or the step from one span of a chain to the next.
struct SpanLink<'a> {
    anaphor: Element<'a>,
    antecedent: Element<'a>,
    label: &'a str,
    /// The element that states it.
    stated_in: Element<'a>,
}

/// The spans of the layer that is read, and the links between them.
#[derive(Default)]
struct LayerContent<'a> {
    is_chains: bool,
    spans: Vec<Element<'a>>,
    links: Vec<SpanLink<'a>>,
}

impl<'a> LayerContent<'a> {
    /// Follows each chain of the type of `example`.
    fn from_chains(cas: &Cas<'a>, example: Element, log: &mut Log) -> Self {
        let mut layer = Self { is_chains: true, ..Self::default() };
        let mut seen = HashSet::default();
        for chain in cas.elements().filter(|element| element.tag_name() == example.tag_name()) {
            let mut next = cas.target(chain, "first", log);
            while let Some(span) = next {
                // A chain may run in a circle, or into another.
                if !seen.insert(span.id()) {
                    break;
                }
                layer.spans.push(span);
                next = cas.target(span, "next", log);
                if let Some(anaphor) = next {
                    let label = span.attribute("referenceRelation").unwrap_or("");
                    layer.links.push(SpanLink { anaphor, antecedent: span, label, stated_in: span });
                }
            }
        }
        layer
    }

    /// Takes each span of the type of `example`, and the relations that lead from those.
    fn from_spans(context: &ReadContext, cas: &Cas<'a>, example: Element, log: &mut Log) -> Self {
        let mut links = Vec::new();
        for relation in cas.elements().filter(|&element| is_relation(element)) {
            let antecedent = cas.target(relation, "Dependent", log);
            let anaphor = cas.target(relation, "Governor", log);
            if let Some((anaphor, antecedent)) = anaphor.zip(antecedent)
                && anaphor.tag_name() == example.tag_name()
            {
                links.push(SpanLink { anaphor, antecedent, label: written_label(relation), stated_in: relation });
            }
        }
        layer_choice::keep_named_relation(&mut links, |link| type_name(link.stated_in), context.options);
        let relation_layers: HashSet<&str> = links.iter().map(|link| type_name(link.stated_in)).collect();
        for link in &mut links {
            link.label = conventions::relation_label(link.label, type_name(link.stated_in), relation_layers.len());
        }
        let spans = cas.elements().filter(|element| element.tag_name() == example.tag_name()).collect();
        Self { is_chains: false, spans, links }
    }
}

/// Empty if the relation has no features.
fn written_label<'a>(relation: Element<'a>) -> &'a str {
    let position = conventions::label_position(features(relation).map(|(name, _)| name));
    features(relation).nth(position).map_or("", |(_, value)| value)
}

struct Mentions<'a> {
    graph: Graph<'a>,
    /// By the `xmi:id` of their spans. A span that was dropped has none.
    by_id: HashMap<&'a str, MentionId>,
}

impl<'a> Mentions<'a> {
    fn add(&mut self, markable: PlacedMarkable<'a>, layer: &LayerContent) {
        let span = markable.element;
        let mention = self.graph.add(markable.mention);
        self.by_id.insert(xmi_id(span), mention);
        let has_links = !layer.links.is_empty();
        for (feature, value) in features(span).filter(|(_, value)| !value.is_empty()) {
            if conventions::is_entity_id(feature, has_links) {
                self.graph.put_in_typed(mention, value);
            } else {
                let name = conventions::attribute_name(type_name(span), feature);
                self.graph.mentions[mention].detail_mut().attributes.push((name.into(), value.into()));
            }
        }
    }

    fn mention_of(&self, span: Element) -> Option<MentionId> {
        self.by_id.get(xmi_id(span)).copied()
    }

    fn link_in_chain(&mut self, link: &SpanLink<'a>, cas: &Cas) {
        let Some(earlier) = self.mention_of(link.antecedent) else { return };
        if let Some(later) = self.mention_of(link.anaphor) {
            conventions::link_in_chain(&mut self.graph, earlier, later, link.label, cas.line(link.stated_in));
        } else {
            // The chain goes on past a span that was dropped: the mention before it takes its place.
            self.by_id.insert(xmi_id(link.anaphor), earlier);
        }
    }

    fn link_by_relation(&mut self, link: &SpanLink, cas: &Cas) {
        let Some(anaphor) = self.mention_of(link.anaphor) else { return };
        let Some(antecedent) = self.mention_of(link.antecedent) else { return };
        self.graph.link(anaphor, antecedent, link.label, labels::meaning(link.label), cas.line(link.stated_in));
    }
}
