//! Brings the page's annotation in line with a gold that was made anew.
//!
//! A mention keeps its key as long as it has the same words. An entity takes the key of the old one with which it shares
//! most mentions. So numbers and colours stay, and the changes are just what a decision did.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use corefkit::{Id, IdVec};

use crate::annotation::{Anchor, Annotation, Change, Entity, EntityKey, Mention, MentionKey, Referent, Tables};
use crate::prose::Passage;

/// For each key of a new annotation, the one that it gets in the old.
pub struct Keys {
    mentions: IdVec<MentionKey, MentionKey>,
    entities: IdVec<EntityKey, EntityKey>,
}

/// What makes `old` the same as `new`. For `staying`, see [`Keys::new`].
pub fn changes_towards(old: &Annotation, new: Tables, staying: &[Passage]) -> Vec<Change> {
    let keys = Keys::new(old, &new, staying);
    let old = old.tables();
    let mut changes = Vec::new();
    for (key, entity) in new.entities() {
        let key = keys.entities[key];
        let members = entity.members.iter().map(|&member| keys.entities[member]).collect();
        // The page is not shown labels, which come and go with any change to an entity.
        let before = old.entity(key);
        let after = Entity { members, label: before.and_then(|old| old.label.clone()), ..entity.clone() };
        if before != Some(&after) {
            changes.push(Change::Entity { key, before: before.cloned(), after: Some(after) });
        }
    }
    let is_kept = in_use(&keys.mentions, old.next_mention());
    for (key, mention) in old.mentions().filter(|&(key, _)| !is_kept[key]) {
        changes.push(Change::Mention { key, before: Some(Box::new(mention.clone())), after: None });
    }
    for (mut mention, &key) in new.into_mentions().zip(&keys.mentions) {
        keys.translate(&mut mention);
        let before = old.mention(key);
        if before != Some(&mention) {
            changes.push(Change::Mention {
                key,
                before: before.cloned().map(Box::new),
                after: Some(Box::new(mention)),
            });
        }
    }
    let is_kept = in_use(&keys.entities, old.next_entity());
    for (key, entity) in old.entities().filter(|&(key, _)| !is_kept[key]) {
        changes.push(Change::Entity { key, before: Some(entity.clone()), after: None });
    }
    changes
}

/// For each key before `end`, whether it is among `keys`.
fn in_use<Key: Id>(keys: &[Key], end: Key) -> IdVec<Key, bool> {
    let mut is_used = IdVec::filled(false, end.index());
    for &key in keys.iter().filter(|key| key.index() < end.index()) {
        is_used[key] = true;
    }
    is_used
}

/// `mention_keys` has the key in `old` of each mention of `new`.
fn entity_keys(
    old: &Annotation,
    new: &Tables,
    mention_keys: &IdVec<MentionKey, MentionKey>,
    staying: &[Passage],
) -> IdVec<EntityKey, EntityKey> {
    // By the old key and the new: whether they share a mention that is staying, and how many they share in all.
    let mut shared = BTreeMap::<(EntityKey, EntityKey), (bool, usize)>::new();
    for (key, mention) in new.mentions() {
        let Some(before) = old.tables().mention(mention_keys[key]) else { continue };
        if let (Some(old_key), Some(new_key)) = (before.entity(), mention.entity()) {
            let (has_staying, count) = shared.entry((old_key, new_key)).or_default();
            *has_staying |= staying.contains(&mention.passage);
            *count += 1;
        }
        // The reading "an entity of its own" is an entity without mentions.
        for (&old_key, &new_key) in before.alternatives.iter().zip(&mention.alternatives) {
            if old.count_of(Referent::Entity(old_key)) == 0 {
                shared.entry((old_key, new_key)).or_default();
            }
        }
    }
    let mut pairs = Vec::from_iter(shared);
    pairs.sort_by_key(|&(_, weight)| Reverse(weight));
    let mut is_taken: IdVec<EntityKey, bool> = IdVec::filled(false, old.tables().next_entity().index());
    let mut known: IdVec<EntityKey, Option<EntityKey>> = IdVec::filled(None, new.next_entity().index());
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
    /// `new` must have no unused keys. The entity of a mention that is `staying` keeps its key, however small it is.
    pub fn new(old: &Annotation, new: &Tables, staying: &[Passage]) -> Self {
        let known = new.mentions().map(|(_, mention)| old.mention_at(&mention.passage));
        let mentions = with_new_keys(known, old.tables().next_mention());
        Self { entities: entity_keys(old, new, &mentions, staying), mentions }
    }

    /// Gives a mention of the new annotation the keys of the old.
    pub fn translate(&self, mention: &mut Mention) {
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
    }
}
