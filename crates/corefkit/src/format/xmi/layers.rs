//! INCEpTION's layers in XMI: chains, or spans that relations or an entity id join.

use foldhash::{HashMap, HashSet};

use super::cas::{Cas, Element, id, is_from, name};
use crate::diagnostic::quoted;
use crate::format::Reading;
use crate::format::links::{Graph, Meaning};
use crate::format::webanno::layers::{attribute_name, chain, is_about_reference, is_entity_id, label_feature};
use crate::model::{Document, MentionId};
use crate::{Code, Log, Result};

/// Features that place or join annotations, and say nothing else of them.
const STRUCTURE: [&str; 7] = ["sofa", "begin", "end", "next", "referenceRelation", "Governor", "Dependent"];

const REMEDY: &str = "if that is wrong, export with only the coreference layers enabled";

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

/// The first element of the likeliest layer to hold coreference, ranked as in TSV.
fn choose<'a>(cas: &Cas<'a>, log: &mut Log) -> Option<Element<'a>> {
    let rank = |element: Element| match () {
        () if is_chain(element) => Some(0),
        () if is_relation(element) => Some(1),
        () if !element.has_attribute("end") => None,
        () if is_from(element, "/dkpro/") && name(element) != "NamedEntity" => None,
        () if is_from(element, "/webanno/custom") || name(element) == "NamedEntity" => {
            let has_id = features(element).any(|(name, _)| is_entity_id(name, false));
            if has_id { Some(2) } else { (name(element) != "NamedEntity").then_some(3) }
        }
        () => None,
    };
    let mut seen = HashSet::default();
    let ranked = cas.elements.iter().filter_map(|&element| Some((rank(element)?, element)));
    let mut layers: Vec<_> = ranked.filter(|&(rank, element)| seen.insert((rank, name(element)))).collect();
    layers.sort_by_key(|&(rank, element)| (rank == 3, rank > 1, !is_about_reference(name(element)), rank));
    let (&(rank, chosen), others) = layers.split_first()?;
    if rank == 3 {
        let message =
            format!("no chain, relation or entity id joins the spans of {}; each is a singleton", quoted(name(chosen)));
        log.warn(cas.problem(Code::MissingLayer, chosen, message).remedy(REMEDY));
    }
    let base = |relation: Element| relation.attribute("Governor").and_then(|id| cas.get(id)).map(name);
    let is_read = |other: Element| rank == 1 && base(other) == base(chosen);
    for &(_, other) in others.iter().filter(|&&(other, element)| other <= rank.max(1) && !is_read(element)) {
        let message = format!("the layer {} is read, and {} is not", quoted(name(chosen)), quoted(name(other)));
        log.warn(cas.problem(Code::Ignored, other, message).remedy(REMEDY));
    }
    Some(chosen)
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

fn spans<'a>(cas: &Cas<'a>, layer: Element<'a>, log: &mut Log) -> (Vec<Element<'a>>, Vec<Link<'a>>) {
    let mut links = Vec::new();
    for &relation in cas.elements.iter().filter(|&&element| is_relation(layer) && is_relation(element)) {
        let ends = cas.target(relation, "Dependent", log).zip(cas.target(relation, "Governor", log));
        let label = features(relation).nth(label_feature(features(relation).map(|(name, _)| name)));
        links.extend(ends.map(|(target, source)| (target, source, label.map_or("", |label| label.1), relation)));
    }
    let base = links.iter().find(|link| link.3.tag_name() == layer.tag_name()).map(|link| link.1);
    let base = if is_relation(layer) { base } else { Some(layer) }.map(|base| base.tag_name());
    (cas.elements.iter().copied().filter(|element| Some(element.tag_name()) == base).collect(), links)
}

pub(super) fn read(reading: &Reading, cas: &Cas, log: &mut Log) -> Result<Document> {
    let layer = choose(cas, log);
    let are_chains = layer.is_some_and(is_chain);
    let (markables, links) = match layer {
        Some(layer) if are_chains => chains(cas, layer, log),
        Some(layer) => spans(cas, layer, log),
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
                graph.put_in(number, value);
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
            (Some(from), Some(to)) => graph.link(to, from, label, Meaning::of(label), cas.line(element)),
            // A chain goes on past a link that was dropped.
            (Some(from), None) if are_chains => _ = numbers.insert(id(later), from),
            _ => {}
        }
    }
    graph.finish(draft, log)
}
