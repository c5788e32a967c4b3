//! From a document of the library to an annotation that can be edited.

use corefkit::model::{self, EntityId, LinkTarget, MentionId, Span};
use corefkit::{Document, Id, IdVec};

use super::carrying::Carrier;
use super::parts::{Anchor, Attribute, Entity, EntityKey, Link, Mention, MentionKey, Referent};
use super::{Annotation, History, Tables};
use crate::prose::Prose;

/// Whether `document` has mentions, but says nothing of how they belong together. That is then the work to be done.
pub fn has_only_given_mentions(document: &Document) -> bool {
    let is_plain = |entity: &model::Entity| entity.members.is_empty() && entity.name.is_none();
    !document.mentions().is_empty()
        && document.links().is_empty()
        && document.entities().iter().all(is_plain)
        && document.mentions().iter().all(|mention| mention.detail().alternatives.is_empty())
        && document.chains().iter().all(|chain| chain.len() <= 1)
}

/// The annotation of `document`, which `prose` is of. If they `are_open`, its mentions are in no entity yet.
pub fn import(document: &Document, prose: &Prose, are_open: bool) -> Annotation {
    Annotation::new(tables_of(document, prose, are_open))
}

/// The annotation of `version`, which is of the text of `prose`, but may be cut or spelled otherwise.
///
/// Nothing if it is of another text.
pub fn import_from_version(version: &Document, prose: &Prose) -> Option<Annotation> {
    let its_prose = Prose::new(version);
    let mut tables = tables_of(version, &its_prose, false);
    if its_prose.text.as_str() != prose.text.as_str() {
        Carrier::new(&its_prose.text, prose)?.carry(&mut tables, &mut History::default());
    }
    Some(Annotation::new(tables))
}

/// The same as [`import`], without the indexes.
pub fn tables_of(document: &Document, prose: &Prose, are_open: bool) -> Tables {
    let keys = entity_keys(document, are_open);
    let key_of = |entity: EntityId| keys[entity].expect("an entity that is pointed to has a key");
    let mut tables = Tables::default();
    for (_, entity) in document.entities().with_ids().filter(|&(id, _)| keys[id].is_some()) {
        tables.entities.push(Some(Entity {
            name: entity.name.as_deref().map(String::from),
            label: entity.label.as_deref().map(String::from),
            attributes: Vec::new(),
            members: entity.members.iter().copied().map(key_of).collect(),
        }));
    }
    for given in document.mentions() {
        let referent = match keys[given.entity] {
            _ if given.detail().non_referring => Referent::Nothing,
            Some(key) => Referent::Entity(key),
            None => Referent::Open,
        };
        let mut mention = imported_mention(given, referent, prose);
        mention.alternatives = given.detail().alternatives.iter().copied().map(key_of).collect();
        if keys[given.entity].is_none() {
            mention.label = document.entities()[given.entity].label.as_deref().map(String::from);
        }
        tables.mentions.push(Some(mention));
    }
    for link in document.links() {
        let anchor = match link.target {
            LinkTarget::Mention(mention) => Anchor::Mention(mention_key(mention)),
            LinkTarget::Entity(entity) => Anchor::Entity(key_of(entity)),
        };
        let source = tables.mentions[mention_key(link.source)].as_mut().expect("none is removed yet");
        source.links.push(Link { kind: link.kind, label: link.label.clone(), anchor });
    }
    tables
}

fn mention_key(mention: MentionId) -> MentionKey {
    MentionKey::new(mention.number())
}

/// A key for each entity that has a mention which refers to it, or that is needed otherwise.
fn entity_keys(document: &Document, are_open: bool) -> IdVec<EntityId, Option<EntityKey>> {
    let mut needed = Vec::new();
    for mention in document.mentions() {
        if !are_open && !mention.detail().non_referring {
            needed.push(mention.entity);
        }
        needed.extend(&mention.detail().alternatives);
    }
    for (id, entity) in document.entities().with_ids().filter(|(_, entity)| !entity.members.is_empty()) {
        needed.push(id);
        needed.extend(&entity.members);
    }
    for link in document.links() {
        if let LinkTarget::Entity(entity) = link.target {
            needed.push(entity);
        }
    }
    needed.sort_unstable();
    needed.dedup();
    let mut keys = IdVec::filled(None, document.entities().len());
    for (index, entity) in needed.into_iter().enumerate() {
        keys[entity] = Some(EntityKey::from_index(index));
    }
    keys
}

fn imported_mention(given: &model::Mention, referent: Referent, prose: &Prose) -> Mention {
    let detail = given.detail();
    let mut mention = Mention::new(prose.passage_of(&given.extent), referent);
    mention.head = given.head.map(|head| prose.nodes.run_of(Span::of_node(head)));
    let minimal = detail.minimal.as_ref().filter(|minimal| minimal.size() > 0);
    mention.minimal = minimal.map(|minimal| prose.passage_of(minimal));
    for (name, value) in &detail.attributes {
        mention.attributes.push(Attribute { name: name.clone(), value: value.clone() });
    }
    mention
}
