//! CorefAnnotator's types: each mention points to its entity, and a plural entity to its members.
//!
//! ```text
//! <v1:Entity xmi:id="1" Label="the queen"/>
//! <v1:EntityGroup xmi:id="3" Members="1 2"/>
//! <v1:Mention xmi:id="4" begin="0" end="9" Entity="1"><Flags>Ambiguous</Flags></v1:Mention>
//! ```

use foldhash::HashMap;

use super::cas::{Cas, Element, has_offsets, is_from_package, type_name, xmi_id};
use super::placing::{self, Fragment, PlacedMarkable};
use crate::model::{Document, Draft, EntityId, Mention};
use crate::{Code, Log, Result};

const PACKAGE: &str = "coref/annotator";

pub(super) fn is_mention(element: Element) -> bool {
    type_name(element) == "Mention" && is_from_package(element, PACKAGE)
}

fn is_entity(element: Element) -> bool {
    matches!(type_name(element), "Entity" | "EntityGroup") && is_from_package(element, PACKAGE)
}

fn is_flag(element: Element) -> bool {
    type_name(element) == "Flag" && is_from_package(element, PACKAGE)
}

pub(super) fn read(cas: &Cas, log: &mut Log) -> Result<Document> {
    let fragments = fragments(cas, log)?;
    let (mut draft, markables) = placing::place(cas, &fragments, log)?;
    let entities_by_id = add_entities(cas, &mut draft, log);
    let flags = Flags::new(cas);
    for PlacedMarkable { element, mut mention } in markables {
        let entity_element = cas.target(element, "Entity", log);
        mention.entity = match entity_element.and_then(|entity| entities_by_id.get(xmi_id(entity))) {
            Some(&entity) => entity,
            None => draft.new_entity(),
        };
        if let Some(label) = entity_element.and_then(|entity| entity.attribute("Label"))
            && !label.is_empty()
        {
            mention.detail_mut().attributes.push(("entity_label".into(), label.into()));
        }
        flags.copy(element, &mut mention);
        if let Some(entity_element) = entity_element {
            flags.copy(entity_element, &mut mention);
        }
        draft.mentions.push(mention);
    }
    draft.finish(log)
}

/// Version 1 has offsets on the mention and on its detached part, and version 2 on its surfaces.
fn fragments<'a>(cas: &Cas<'a>, log: &mut Log) -> Result<Vec<Fragment<'a>>> {
    let mut fragments = Vec::new();
    for markable in cas.elements().filter(|&element| is_mention(element)) {
        let count_before = fragments.len();
        if has_offsets(markable) {
            fragments.push(Fragment { markable, surface: markable });
        }
        for feature in ["Surface", "Discontinuous"] {
            for surface in cas.targets(markable, feature, log) {
                fragments.push(Fragment { markable, surface });
            }
        }
        if fragments.len() == count_before {
            log.broken(cas.problem(Code::Span, markable, "the mention has no span").remedy("delete it"))?;
        }
    }
    Ok(fragments)
}

/// Adds the entities with their members, and gives them by their `xmi:id`.
fn add_entities<'a>(cas: &Cas<'a>, draft: &mut Draft, log: &mut Log) -> HashMap<&'a str, EntityId> {
    let mut by_id = HashMap::default();
    let mut entities = Vec::new();
    for element in cas.elements().filter(|&element| is_entity(element)) {
        let entity = draft.labelled_entity(xmi_id(element));
        by_id.insert(xmi_id(element), entity);
        entities.push((entity, element));
    }
    for (entity, element) in entities {
        for member in cas.targets(element, "Members", log) {
            if let Some(&member) = by_id.get(xmi_id(member)) {
                draft.entities[entity].members.push(member);
            }
        }
    }
    by_id
}

/// The marks, such as `Ambiguous`, that a mention or an entity may have.
struct Flags<'c, 'a> {
    cas: &'c Cas<'a>,
    /// What the user sees for the key of each flag that the file declares.
    names: HashMap<&'a str, &'a str>,
}

impl<'c, 'a> Flags<'c, 'a> {
    fn new(cas: &'c Cas<'a>) -> Self {
        let declared = cas.elements().filter(|&element| is_flag(element));
        Self { cas, names: declared.filter_map(|flag| flag.attribute("Key").zip(flag_name(flag))).collect() }
    }

    /// Makes each flag of `flagged` an attribute of `mention`.
    ///
    /// Flags are strings inside the element, strings in an array that it points to, or elements that it points to.
    fn copy(&self, flagged: Element<'a>, mention: &mut Mention) {
        for key in child_texts(flagged, "Flags") {
            self.set(key, mention);
        }
        let Some(ids) = flagged.attribute("Flags") else { return };
        for target in ids.split_ascii_whitespace().filter_map(|id| self.cas.get(id)) {
            for key in child_texts(target, "elements") {
                self.set(key, mention);
            }
            if let Some(name) = flag_name(target) {
                self.set(name, mention);
            }
        }
    }

    fn set(&self, key: &str, mention: &mut Mention) {
        let name = self.names.get(key).copied().unwrap_or(key);
        mention.detail_mut().attributes.push((name.into(), "true".into()));
    }
}

/// A built-in flag's label is only a key into the program's translations.
fn flag_name<'a>(flag: Element<'a>) -> Option<&'a str> {
    match flag.attribute("Label") {
        Some(label) if !label.contains(".flag.") => Some(label),
        _ => flag.attribute("Key"),
    }
}

fn child_texts<'a>(parent: Element<'a>, tag: &'static str) -> impl Iterator<Item = &'a str> {
    let children = parent.children().filter(move |child| child.tag_name().name() == tag);
    children.filter_map(|child| child.text()).map(str::trim)
}
