//! The document that a method's entities make.

use crate::grammar::class_attribute;
use crate::model::{Draft, Entity, EntityId, Mention, MentionId};
use crate::{Document, Id, IdVec};

/// The mentions of `document` in `entities`, whose ids are at most the number of mentions.
///
/// A mention without an entity, such as one that does not refer, becomes a singleton.
pub(super) fn with_entities(document: &Document, entities: &IdVec<MentionId, Option<EntityId>>) -> Draft {
    let entities = number_by_first_mention(entities.iter().copied(), entities.len() + 1);
    let entity_count = entities.iter().max().map_or(0, |last| last.index() + 1);
    let mut draft = document.for_new_annotation();
    draft.entities = IdVec::filled(Entity::default(), entity_count);
    for (mention, entity) in document.mentions().iter().zip(entities) {
        draft.mentions.push(copy_in(entity, mention));
    }
    draft
}

/// Renumbers the entities of some mentions, whose ids are below `id_limit`. A mention without one gets its own.
///
/// `7, none, 3, 7` becomes `0, 1, 2, 0`.
pub(super) fn number_by_first_mention(
    entities: impl Iterator<Item = Option<EntityId>>,
    id_limit: usize,
) -> Vec<EntityId> {
    let mut new_ids: IdVec<EntityId, Option<EntityId>> = IdVec::filled(None, id_limit);
    let mut unused = EntityId::new(0);
    let mut renumbered = Vec::new();
    for entity in entities {
        let new_id = match entity {
            Some(old_id) => *new_ids[old_id].get_or_insert(unused),
            None => unused,
        };
        if new_id == unused {
            unused = unused.next();
        }
        renumbered.push(new_id);
    }
    renumbered
}

/// A copy of `mention` in another entity.
///
/// Of the attributes only the class stays, since others may describe the old entities.
fn copy_in(entity: EntityId, mention: &Mention) -> Mention {
    let mut copy = Mention::new(mention.extent.clone(), entity).on_line(mention.line);
    copy.head = mention.head;
    let given = mention.detail();
    let class = class_attribute(mention);
    // Asking for the detail allocates it, and most mentions need none.
    if given.minimal.is_some() || given.non_referring || class.is_some() {
        let detail = copy.detail_mut();
        detail.minimal = given.minimal.clone();
        detail.non_referring = given.non_referring;
        detail.attributes.extend(class.cloned());
    }
    copy
}
