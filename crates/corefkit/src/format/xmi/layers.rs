//! Which of INCEpTION's layers a file has. XMI does not declare them, so they are told from their elements' features.

use std::collections::{BTreeMap, BTreeSet};

use super::cas::{Cas, Element, has_offsets, is_from_package, type_name};
use crate::format::layer_choice::{PossibleLayer, chain_name};
use crate::format::webanno::conventions::may_be_entity_id;

/// Features that place or join annotations, and say nothing else of them.
const STRUCTURE: [&str; 7] = ["sofa", "begin", "end", "next", "referenceRelation", "Governor", "Dependent"];

/// The names and values of the features that describe an element.
pub(super) fn features<'a>(element: Element<'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
    element
        .attributes()
        .filter(|attribute| attribute.namespace().is_none() && !STRUCTURE.contains(&attribute.name()))
        .map(|attribute| (attribute.name(), attribute.value()))
}

/// Whether an element is the head of a chain, which points to the first of its spans.
pub(super) fn is_chain(element: Element) -> bool {
    element.has_attribute("first") && !has_offsets(element)
}

/// Whether an element is a relation between two spans, other than syntax.
pub(super) fn is_relation(element: Element) -> bool {
    element.has_attribute("Governor") && element.has_attribute("Dependent") && !is_from_package(element, "/syntax/")
}

/// Whether an element is a span of a layer that the project has defined.
fn is_custom_span(element: Element) -> bool {
    is_from_package(element, "/webanno/custom") && has_offsets(element) && !is_relation(element)
}

fn has_entity_id(span: Element) -> bool {
    features(span).any(|(feature, _)| may_be_entity_id(feature))
}

/// What the elements of one layer show.
struct Evidence<'a> {
    /// The first of them.
    example: Element<'a>,
    is_joined: bool,
    /// The names of the relation layers on it.
    relations: BTreeSet<&'a str>,
}

impl<'a> Evidence<'a> {
    fn into_possible_layer(self) -> PossibleLayer<Element<'a>> {
        let mut name = type_name(self.example);
        let mut other_names: Vec<String> = self.relations.into_iter().map(String::from).collect();
        other_names.push(name.into());
        if is_chain(self.example) {
            other_names.push(span_type_of_chain(self.example));
            name = chain_name(name);
        }
        PossibleLayer { handle: self.example, name: name.into(), other_names, is_joined: self.is_joined }
    }
}

/// The spans of a `CoreferenceChain` are of the type `CoreferenceLink`.
fn span_type_of_chain(chain: Element) -> String {
    format!("{}Link", chain_name(type_name(chain)))
}

/// The evidence for each layer, by the name of its type.
#[derive(Default)]
struct Survey<'a> {
    by_type: BTreeMap<&'a str, Evidence<'a>>,
}

impl<'a> Survey<'a> {
    fn add(&mut self, element: Element<'a>, cas: &Cas<'a>) {
        if is_relation(element)
            && let Some(span) = element.attribute("Governor").and_then(|id| cas.get(id))
        {
            // A relation speaks for the layer whose spans it joins.
            let evidence = self.evidence_for(span);
            evidence.is_joined = true;
            evidence.relations.insert(type_name(element));
        } else if is_chain(element) {
            self.evidence_for(element).is_joined = true;
        } else if is_custom_span(element) {
            self.evidence_for(element).is_joined |= has_entity_id(element);
        } else if type_name(element) == "NamedEntity" && has_offsets(element) && has_entity_id(element) {
            self.evidence_for(element).is_joined = true;
        }
    }

    fn evidence_for(&mut self, example: Element<'a>) -> &mut Evidence<'a> {
        let nothing_yet = Evidence { example, is_joined: false, relations: BTreeSet::new() };
        self.by_type.entry(type_name(example)).or_insert(nothing_yet)
    }

    /// The spans of a project's own chains are no layer of their own.
    fn remove_spans_of_chains(&mut self) {
        let examples = self.by_type.values().map(|evidence| evidence.example);
        let chains: Vec<Element> = examples.filter(|&example| is_chain(example)).collect();
        for chain in chains {
            self.by_type.remove(span_type_of_chain(chain).as_str());
        }
    }
}

/// Each layer that may hold the mentions. Its handle is one of its elements.
pub(super) fn possible_layers<'a>(cas: &Cas<'a>) -> Vec<PossibleLayer<Element<'a>>> {
    let mut survey = Survey::default();
    for element in cas.elements() {
        survey.add(element, cas);
    }
    survey.remove_spans_of_chains();
    survey.by_type.into_values().map(Evidence::into_possible_layer).collect()
}
