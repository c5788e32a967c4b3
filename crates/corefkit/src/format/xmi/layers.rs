//! INCEpTION's layers in XMI: chains, or spans that relations or an entity id join.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::cas::{Cas, Element, id, is_from, name};
use crate::diagnostic::quoted;
use crate::format::ReadContext;
use crate::format::labels;
use crate::format::layer_choice::{self, Candidate, chain_name, is_about_reference};
use crate::format::links::Graph;
use crate::format::webanno::layers::{attribute_name, chain, is_entity_id, label_feature, relation_label};
use crate::model::{Document, Layer, MentionId};
use crate::{Code, Log, Result};

/// Features that place or join annotations, and say nothing else of them.
const STRUCTURE: [&str; 7] = ["sofa", "begin", "end", "next", "referenceRelation", "Governor", "Dependent"];

/// An earlier mention or antecedent, a later one or anaphor, and the label and element of their link.
type Link<'a> = (Element<'a>, Element<'a>, &'a str, Element<'a>);

fn features<'a>(element: Element<'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let own = element.attributes().filter(|attribute| attribute.namespace().is_none());
    own.map(|attribute| (attribute.name(), attribute.value())).filter(|(name, _)| !STRUCTURE.contains(name))
}

fn is_chain(element: Element) -> bool {
    element.has_attribute("first") && !element.has_attribute("end")
}

fn is_relation(element: Element) -> bool {
    element.has_attribute("Governor") && element.has_attribute("Dependent") && !is_from(element, "/syntax/")
}

/// An element of a layer, and what all the layer's elements show.
struct Found<'a> {
    example: Element<'a>,
    is_joined: bool,
    /// The names of the relation layers on it.
    relations: BTreeSet<&'a str>,
}

/// Each layer that may hold the mentions, as one of its elements, with what speaks for it.
fn candidates<'a>(cas: &Cas<'a>) -> (Vec<Element<'a>>, Vec<Candidate>) {
    let mut by_type = BTreeMap::<&str, Found>::new();
    for &element in &cas.elements {
        let base = if is_relation(element) { element.attribute("Governor").and_then(|id| cas.get(id)) } else { None };
        let is_projects_own = is_from(element, "/webanno/custom") && !is_relation(element);
        let may_have_ids = element.has_attribute("end") && (is_projects_own || name(element) == "NamedEntity");
        let has_id = may_have_ids && features(element).any(|(feature, _)| is_entity_id(feature, false));
        let is_joined = base.is_some() || is_chain(element) || has_id;
        let is_projects_span = is_projects_own && element.has_attribute("end");
        if !is_joined && !is_projects_span {
            continue;
        }
        let example = base.unwrap_or(element);
        let found = by_type.entry(name(example)).or_insert(Found { example, is_joined, relations: BTreeSet::new() });
        found.is_joined |= is_joined;
        if base.is_some() {
            found.relations.insert(name(element));
        }
    }
    // The links of a project's own chains are no layer of their own.
    let chains: Vec<&str> =
        by_type.iter().filter(|(_, found)| is_chain(found.example)).map(|(name, _)| *name).collect();
    for chain in chains {
        by_type.remove(format!("{}Link", chain_name(chain)).as_str());
    }
    by_type.into_values().map(|found| (found.example, candidate(&found))).unzip()
}

fn candidate(found: &Found) -> Candidate {
    let type_name = name(found.example);
    let mut other_names: Vec<String> = found.relations.iter().copied().chain([type_name]).map(Into::into).collect();
    let mut layer_name = type_name;
    if is_chain(found.example) {
        layer_name = chain_name(type_name);
        other_names.push(format!("{layer_name}Link"));
    }
    let is_about_reference = other_names.iter().any(|name| is_about_reference(name));
    Candidate { layer: Layer { name: layer_name.into(), is_about_reference, is_joined: found.is_joined }, other_names }
}

/// Refuses a file whose coreference is in the types of another tool, which would otherwise seem to have none.
fn check_for_other_types(cas: &Cas, log: &mut Log) -> Result<()> {
    let is_marked = |element: &&Element| element.has_attribute("end") && is_about_reference(name(**element));
    let Some(&element) = cas.elements.iter().find(is_marked) else { return Ok(()) };
    let message =
        format!("the type {} is neither INCEpTION's nor CorefAnnotator's, and is not read", quoted(name(element)));
    log.broken(cas.problem(Code::UnknownFormat, element, message).remedy("export the annotation in another format"))
}

fn chains<'a>(cas: &Cas<'a>, layer: Element, log: &mut Log) -> (Vec<Element<'a>>, Vec<Link<'a>>) {
    let (mut markables, mut links, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
    for &head in cas.elements.iter().filter(|element| element.tag_name() == layer.tag_name()) {
        let mut current = cas.target(head, "first", log);
        while let Some(link) = current.filter(|link| seen.insert(link.id())) {
            markables.push(link);
            current = cas.target(link, "next", log);
            links.extend(current.map(|next| (link, next, link.attribute("referenceRelation").unwrap_or(""), link)));
        }
    }
    (markables, links)
}

fn spans<'a>(
    reading: &ReadContext,
    cas: &Cas<'a>,
    layer: Element<'a>,
    log: &mut Log,
) -> (Vec<Element<'a>>, Vec<Link<'a>>) {
    let is_in_layer = |element: &Element| element.tag_name() == layer.tag_name();
    let mut links = Vec::new();
    for &relation in cas.elements.iter().filter(|&&element| is_relation(element)) {
        let ends = cas.target(relation, "Dependent", log).zip(cas.target(relation, "Governor", log));
        if let Some((target, source)) = ends.filter(|(_, source)| is_in_layer(source)) {
            let label = features(relation).nth(label_feature(features(relation).map(|(name, _)| name)));
            links.push((target, source, label.map_or("", |label| label.1), relation));
        }
    }
    layer_choice::keep_named_relation(&mut links, |(.., relation)| name(*relation), reading.options);
    let relation_layers: HashSet<&str> = links.iter().map(|(.., relation)| name(*relation)).collect();
    for (_, _, label, relation) in &mut links {
        *label = relation_label(label, name(*relation), relation_layers.len() == 1);
    }
    (cas.elements.iter().copied().filter(is_in_layer).collect(), links)
}

pub(super) fn read(reading: &ReadContext, cas: &Cas, log: &mut Log) -> Result<Document> {
    let (examples, candidates) = candidates(cas);
    if candidates.is_empty() && !reading.options.is_for_syntax {
        check_for_other_types(cas, log)?;
    }
    let (chosen, layering) = layer_choice::choose(&candidates, reading.options);
    let layer = chosen.map(|position| examples[position]);
    let are_chains = layer.is_some_and(is_chain);
    let (markables, links) = match layer {
        Some(layer) if are_chains => chains(cas, layer, log),
        Some(layer) => spans(reading, cas, layer, log),
        None => Default::default(),
    };
    let parts: Vec<_> = markables.iter().copied().enumerate().collect();
    let (draft, mentions) = cas.mentions(&markables, &parts, log)?;
    let (mut graph, mut numbers) = (Graph::new(reading), HashMap::<&str, MentionId>::default());
    for (&markable, mention) in markables.iter().zip(mentions) {
        let Some(mention) = mention else { continue };
        let number = graph.add(mention);
        numbers.insert(id(markable), number);
        for (feature, value) in features(markable).filter(|(_, value)| !value.is_empty()) {
            if is_entity_id(feature, !links.is_empty()) {
                graph.put_in_typed(number, value);
            } else {
                let attribute = (attribute_name(name(markable), feature).into(), value.into());
                graph.mentions[number as usize].detail_mut().attributes.push(attribute);
            }
        }
    }
    for (earlier, later, label, element) in links {
        let (from, to) = (numbers.get(id(earlier)).copied(), numbers.get(id(later)).copied());
        match (from, to) {
            (Some(from), Some(to)) if are_chains => chain(&mut graph, from, to, label, cas.line(element)),
            (Some(from), Some(to)) => graph.link(to, from, label, labels::meaning(label), cas.line(element)),
            // A chain goes on past a link that was dropped.
            (Some(from), None) if are_chains => _ = numbers.insert(id(later), from),
            _ => {}
        }
    }
    let mut document = graph.finish(draft, log)?;
    document.provenance.layering = layering;
    Ok(document)
}
