//! CorefAnnotator's types: each mention points to its entity.

use foldhash::HashMap;

use super::cas::{Cas, Element, id, is_from, name};
use crate::model::{Document, EntityId};
use crate::{Code, Log, Result};

fn is(element: Element, types: &[&str]) -> bool {
    types.contains(&name(element)) && is_from(element, "coref/annotator")
}

pub(super) fn is_mention(element: Element) -> bool {
    is(element, &["Mention"])
}

pub(super) fn read(cas: &Cas, log: &mut Log) -> Result<Document> {
    let of_type = |types: &'static [&str]| cas.elements.iter().copied().filter(move |&element| is(element, types));
    let markables: Vec<_> = of_type(&["Mention"]).collect();
    let mut parts = Vec::new();
    for (index, &markable) in markables.iter().enumerate() {
        let before = parts.len();
        // Version 1 has offsets on the mention, and version 2 on its surfaces.
        parts.extend(markable.has_attribute("end").then_some((index, markable)));
        for feature in ["Surface", "Discontinuous"] {
            parts.extend(cas.targets(markable, feature, log).into_iter().map(|part| (index, part)));
        }
        if parts.len() == before {
            log.broken(cas.problem(Code::Span, markable, "the mention has no span").remedy("delete it"))?;
        }
    }
    let (mut draft, mentions) = cas.mentions(&markables, &parts, log)?;
    let entities = || of_type(&["Entity", "EntityGroup"]);
    let numbers: HashMap<&str, EntityId> =
        entities().map(|entity| (id(entity), draft.labelled_entity(id(entity)))).collect();
    for (number, group) in entities().enumerate() {
        let members = cas.targets(group, "Members", log);
        draft.entities[number].members.extend(members.into_iter().filter_map(|member| numbers.get(id(member))));
    }
    let labels: HashMap<_, _> =
        of_type(&["Flag"]).filter_map(|flag| flag.attribute("Key").zip(flag_name(flag))).collect();
    for (&markable, mention) in markables.iter().zip(mentions) {
        let Some(mut mention) = mention else { continue };
        let entity = cas.target(markable, "Entity", log);
        let number = entity.and_then(|entity| numbers.get(id(entity)).copied());
        mention.entity = number.unwrap_or_else(|| draft.new_entity());
        if let Some(label) = entity.and_then(|entity| entity.attribute("Label")).filter(|label| !label.is_empty()) {
            mention.detail_mut().attributes.push(("entity_label".into(), label.into()));
        }
        for flag in [markable].into_iter().chain(entity).flat_map(|flagged| flags(cas, flagged)) {
            mention.detail_mut().attributes.push((labels.get(flag).copied().unwrap_or(flag).into(), "true".into()));
        }
        draft.mentions.push(mention);
    }
    draft.finish(log)
}

/// A built-in flag's label is only a key into the program's translations.
fn flag_name<'a>(flag: Element<'a>) -> Option<&'a str> {
    flag.attribute("Label").filter(|label| !label.contains(".flag.")).or(flag.attribute("Key"))
}

/// Flags are strings inside the element, strings in an array of their own, or elements.
fn flags<'a>(cas: &Cas<'a>, element: Element<'a>) -> impl Iterator<Item = &'a str> {
    let strings = |parent: Element<'a>, tag: &'static str| {
        parent.children().filter(move |&child| name(child) == tag).filter_map(|child| child.text()).map(str::trim)
    };
    let named = element.attribute("Flags").unwrap_or("").split_ascii_whitespace().filter_map(|id| cas.get(id));
    strings(element, "Flags").chain(named.flat_map(move |target| strings(target, "elements").chain(flag_name(target))))
}
