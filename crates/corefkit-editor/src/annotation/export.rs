//! From an edited annotation to a document of the library, which can be written in any format.

use std::collections::BTreeMap;

use corefkit::model::{self, Draft, EntityId, LinkTarget, MentionId};
use corefkit::{Document, Log, Result};

use super::Tables;
use super::parts::{Anchor, EntityKey, Mention, MentionKey, Referent, value_of};
use crate::prose::{NodePlaces, Prose};

/// The text of `input`, which `prose` is of, with the annotation in `tables`. Lost mentions are left out.
///
/// A word is split where a mention begins or ends inside it.
pub fn export(tables: &Tables, input: &Document, prose: &Prose) -> Result<Document> {
    let mentions: Vec<(MentionKey, &Mention)> = tables.mentions().filter(|(_, mention)| !mention.is_lost()).collect();
    let runs = mentions.iter().flat_map(|(_, mention)| mention.passage.runs());
    let (draft, nodes) = prose.split(input, runs.flat_map(|run| [run.start, run.end]));
    let mut exporter = Exporter { tables, nodes, draft, entity_ids: BTreeMap::new(), mention_ids: BTreeMap::new() };
    exporter.add_entities();
    for &(key, mention) in &mentions {
        exporter.add_mention(key, mention);
    }
    for &(key, mention) in &mentions {
        exporter.add_links(key, mention);
    }
    exporter.draft.finish(&mut Log::default())
}

struct Exporter<'a> {
    tables: &'a Tables,
    /// Of the draft's text.
    nodes: NodePlaces,
    draft: Draft,
    entity_ids: BTreeMap<EntityKey, EntityId>,
    mention_ids: BTreeMap<MentionKey, MentionId>,
}

impl Exporter<'_> {
    fn add_entities(&mut self) {
        for (key, _) in self.tables.entities() {
            self.entity_ids.insert(key, self.draft.new_entity());
        }
        for (key, entity) in self.tables.entities() {
            self.draft.entities[self.entity_ids[&key]] = model::Entity {
                label: entity.label.as_deref().map(Box::from),
                name: entity.name.as_deref().map(Box::from),
                members: entity.members.iter().map(|member| self.entity_ids[member]).collect(),
            };
        }
    }

    fn add_mention(&mut self, key: MentionKey, mention: &Mention) {
        let entity = match (mention.entity(), &mention.label) {
            (Some(entity), _) => self.entity_ids[&entity],
            (None, Some(label)) => self.draft.labelled_entity(label),
            (None, None) => self.draft.new_entity(),
        };
        let extent = self.nodes.extent_of(&mention.passage).expect("a mention that is not lost has words");
        let mut exported = model::Mention::new(extent, entity);
        if let Some(head) = mention.head {
            // The head's word may have been split.
            let pieces = self.nodes.span_of(head);
            exported.head = pieces.nodes().find(|&node| exported.extent.contains(node)).or(pieces.nodes().next());
        }
        let detail = model::Detail {
            minimal: mention.minimal.as_ref().and_then(|minimal| self.nodes.extent_of(minimal)),
            attributes: self.attributes_of(mention),
            alternatives: mention.alternatives.iter().map(|alternative| self.entity_ids[alternative]).collect(),
            non_referring: mention.referent == Referent::Nothing,
        };
        if detail != model::Detail::default() {
            *exported.detail_mut() = detail;
        }
        self.mention_ids.insert(key, self.draft.mentions.add(exported));
    }

    /// No format has attributes for entities, so each mention gets those of its entity.
    fn attributes_of(&self, mention: &Mention) -> Vec<(String, String)> {
        let entity = mention.entity().and_then(|key| self.tables.entity(key));
        let of_entity = entity.into_iter().flat_map(|entity| &entity.attributes);
        let inherited = of_entity.filter(|attribute| value_of(&mention.attributes, &attribute.name).is_none());
        let all = mention.attributes.iter().chain(inherited);
        all.map(|attribute| (attribute.name.clone(), attribute.value.clone())).collect()
    }

    fn add_links(&mut self, key: MentionKey, mention: &Mention) {
        for link in &mention.links {
            let target = match link.anchor {
                Anchor::Entity(entity) => LinkTarget::Entity(self.entity_ids[&entity]),
                Anchor::Mention(anchor) => match self.mention_ids.get(&anchor) {
                    Some(&anchor) => LinkTarget::Mention(anchor),
                    // The link returns once its anchor has words again.
                    None => continue,
                },
            };
            let source = self.mention_ids[&key];
            self.draft.links.push(model::Link { kind: link.kind, label: link.label.clone(), source, target });
        }
    }
}
