//! Brings the page's annotation in line with a gold that was made anew.
//!
//! A mention keeps its key as long as it has the same words. An entity takes the key of the old one with which it shares
//! most mentions. So numbers and colours stay, and the changes are just what a decision did.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use corefkit::{Id, IdVec};

use crate::annotation::{Anchor, Annotation, Change, Entity, EntityKey, Mention, MentionKey, Referent};
use crate::prose::Passage;

/// For each key of the new annotation, the one that it gets in the old.
struct Keys {
    mentions: IdVec<MentionKey, MentionKey>,
    entities: IdVec<EntityKey, EntityKey>,
}

/// `new` must have no unused keys. The entity of a mention that is `staying` keeps its key, however small it is.
pub fn changes_towards(old: &Annotation, new: &Annotation, staying: &[Passage]) -> Vec<Change> {
    let keys = Keys { mentions: mention_keys(old, new), entities: entity_keys(old, new, staying) };
    let mut changes = Vec::new();
    for (key, entity) in new.tables().entities() {
        let key = keys.entities[key];
        let members = entity.members.iter().map(|&member| keys.entities[member]).collect();
        // The page is not shown labels, which come and go with any change to an entity.
        let before = old.tables().entity(key);
        let after = Entity { members, label: before.and_then(|old| old.label.clone()), ..entity.clone() };
        if before != Some(&after) {
            changes.push(Change::Entity { key, before: before.cloned(), after: Some(after) });
        }
    }
    for (key, mention) in old.tables().mentions().filter(|(_, old)| new.mention_at(&old.passage).is_none()) {
        changes.push(Change::Mention { key, before: Some(Box::new(mention.clone())), after: None });
    }
    for (key, mention) in new.tables().mentions() {
        let key = keys.mentions[key];
        let before = old.tables().mention(key);
        let after = keys.translate(mention);
        if before != Some(&after) {
            changes.push(Change::Mention { key, before: before.cloned().map(Box::new), after: Some(Box::new(after)) });
        }
    }
    let mut in_use = keys.entities.into_vec();
    in_use.sort_unstable();
    for (key, entity) in old.tables().entities().filter(|(key, _)| in_use.binary_search(key).is_err()) {
        changes.push(Change::Entity { key, before: Some(entity.clone()), after: None });
    }
    changes
}

fn mention_keys(old: &Annotation, new: &Annotation) -> IdVec<MentionKey, MentionKey> {
    let known = new.tables().mentions().map(|(_, mention)| old.mention_at(&mention.passage));
    with_new_keys(known, old.tables().next_mention())
}

/// For each entity of `new`, the key of the one in `old` that is most like it, or else one that `old` does not use.
pub fn entity_keys(old: &Annotation, new: &Annotation, staying: &[Passage]) -> IdVec<EntityKey, EntityKey> {
    // By the old key and the new: whether they share a mention that is staying, and how many they share in all.
    let mut shared = BTreeMap::<(EntityKey, EntityKey), (bool, usize)>::new();
    for (_, mention) in new.tables().mentions() {
        let Some(before) = old.mention_at(&mention.passage).and_then(|key| old.tables().mention(key)) else { continue };
        if let (Some(old_key), Some(new_key)) = (before.entity(), mention.entity()) {
            let (has_staying, count) = shared.entry((old_key, new_key)).or_default();
            *has_staying |= staying.contains(&mention.passage);
            *count += 1;
        }
        // The reading "an entity of its own" is an entity without mentions.
        for (&old_key, &new_key) in before.alternatives.iter().zip(&mention.alternatives) {
            if old.count_of(Referent::Entity(old_key)) + new.count_of(Referent::Entity(new_key)) == 0 {
                shared.entry((old_key, new_key)).or_default();
            }
        }
    }
    let mut pairs = Vec::from_iter(shared);
    pairs.sort_by_key(|&(_, weight)| Reverse(weight));
    let mut is_taken: IdVec<EntityKey, bool> = IdVec::filled(false, old.tables().next_entity().index());
    let mut known: IdVec<EntityKey, Option<EntityKey>> = IdVec::filled(None, new.tables().next_entity().index());
    for ((old_key, new_key), _) in pairs {
        if !is_taken[old_key] && known[new_key].is_none() {
            is_taken[old_key] = true;
            known[new_key] = Some(old_key);
        }
    }
    with_new_keys(known.into_iter(), old.tables().next_entity())
}

/// Fills the gaps in `known` with the keys from `next` on.
fn with_new_keys<Key: Id>(known: impl Iterator<Item = Option<Key>>, mut next: Key) -> IdVec<Key, Key> {
    let mut keys = IdVec::new();
    for key in known {
        keys.push(key.unwrap_or(next));
        if key.is_none() {
            next = Key::from_index(next.index() + 1);
        }
    }
    keys
}

impl Keys {
    fn translate(&self, mention: &Mention) -> Mention {
        let mut mention = mention.clone();
        if let Referent::Entity(entity) = &mut mention.referent {
            *entity = self.entities[*entity];
        }
        for entity in &mut mention.alternatives {
            *entity = self.entities[*entity];
        }
        for link in &mut mention.links {
            link.anchor = match link.anchor {
                Anchor::Mention(key) => Anchor::Mention(self.mentions[key]),
                Anchor::Entity(key) => Anchor::Entity(self.entities[key]),
            };
        }
        mention
    }
}
