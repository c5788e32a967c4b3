//! One person's annotation of one document, while it is being edited.
//!
//! It changes only by [`Change`]s, each of which says what a mention or an entity was and what it becomes. So every
//! edit can be turned round, stored, and sent to a page, at a cost in step with what it touched.

mod carrying;
mod export;
mod history;
mod import;
mod naming;
mod parts;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use corefkit::{Id, IdVec};
use serde::{Deserialize, Serialize};

pub use carrying::Carrier;
pub use export::export;
pub use history::{Change, History, Step};
pub use import::{has_only_given_mentions, import, import_from_version, tables_of};
pub use naming::entity_name;
pub use parts::{Anchor, Attribute, Entity, EntityKey, Link, Mention, MentionKey, Referent, set_value, value_of};

use crate::prose::{Passage, Prose};

/// The mentions and entities by their keys. A key that is no longer in use keeps its place.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tables {
    mentions: IdVec<MentionKey, Option<Mention>>,
    entities: IdVec<EntityKey, Option<Entity>>,
}

#[derive(Default)]
pub struct Annotation {
    tables: Tables,
    /// The mentions that are not lost. No two have the same passage.
    by_passage: BTreeMap<Passage, MentionKey>,
    /// The mentions of each referent that has any.
    by_referent: BTreeMap<Referent, BTreeSet<MentionKey>>,
    lost_count: usize,
}

impl Tables {
    /// With a bare entity for each key up to the highest that `mentions` have.
    pub fn of_mentions(mentions: &[Mention]) -> Self {
        let entity_count = mentions.iter().filter_map(Mention::entity).max().map_or(0, |last| last.index() + 1);
        let entities = IdVec::filled(Some(Entity::default()), entity_count);
        Self { mentions: mentions.iter().cloned().map(Some).collect(), entities }
    }

    pub fn mentions(&self) -> impl Iterator<Item = (MentionKey, &Mention)> {
        self.mentions.with_ids().filter_map(|(key, mention)| Some((key, mention.as_ref()?)))
    }

    pub fn into_mentions(self) -> impl Iterator<Item = Mention> {
        self.mentions.into_vec().into_iter().flatten()
    }

    pub fn entities(&self) -> impl Iterator<Item = (EntityKey, &Entity)> {
        self.entities.with_ids().filter_map(|(key, entity)| Some((key, entity.as_ref()?)))
    }

    pub fn mention(&self, key: MentionKey) -> Option<&Mention> {
        self.mentions.get(key)?.as_ref()
    }

    pub fn entity(&self, key: EntityKey) -> Option<&Entity> {
        self.entities.get(key)?.as_ref()
    }

    pub fn next_mention(&self) -> MentionKey {
        self.mentions.next_id()
    }

    pub fn next_entity(&self) -> EntityKey {
        self.entities.next_id()
    }
}

impl Annotation {
    pub fn new(tables: Tables) -> Self {
        let mut annotation = Self::default();
        annotation.tables.entities = tables.entities;
        for (key, mention) in tables.mentions.ids().zip(tables.mentions.into_vec()) {
            annotation.put_mention(key, mention);
        }
        annotation
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    pub fn mention_at(&self, passage: &Passage) -> Option<MentionKey> {
        self.by_passage.get(passage).copied()
    }

    /// The mentions that have this referent, lost ones too, in the order in which they were made.
    pub fn mentions_of(&self, referent: Referent) -> impl Iterator<Item = (MentionKey, &Mention)> {
        let keys = self.by_referent.get(&referent).into_iter().flatten();
        keys.map(|&key| self.indexed_mention(key))
    }

    pub fn count_of(&self, referent: Referent) -> usize {
        self.by_referent.get(&referent).map_or(0, BTreeSet::len)
    }

    /// The number of mentions that are not lost.
    pub fn mention_count(&self) -> usize {
        self.by_passage.len()
    }

    /// The number of entities that have mentions.
    pub fn entity_count(&self) -> usize {
        self.by_referent.len() - self.by_referent.range(..Referent::Entity(EntityKey::new(0))).count()
    }

    /// The number of mentions whose words a correction of the text took away.
    pub fn lost_count(&self) -> usize {
        self.lost_count
    }

    /// The mentions that are not lost.
    pub fn in_reading_order(&self) -> impl Iterator<Item = (MentionKey, &Mention)> {
        self.by_passage.values().map(|&key| self.indexed_mention(key))
    }

    fn indexed_mention(&self, key: MentionKey) -> (MentionKey, &Mention) {
        (key, self.tables.mention(key).expect("an index has only mentions that exist"))
    }

    /// Their passages: all, or those after one.
    pub fn passages_after(&self, after: Option<&Passage>) -> impl Iterator<Item = &Passage> {
        let start = after.map_or(Bound::Unbounded, Bound::Excluded);
        self.by_passage.range::<Passage, _>((start, Bound::Unbounded)).map(|(passage, _)| passage)
    }

    /// The same before one, backwards.
    pub fn passages_before(&self, before: &Passage) -> impl Iterator<Item = &Passage> {
        self.by_passage.range(..before).rev().map(|(passage, _)| passage)
    }

    /// Applies changes from a journal. Nothing if one does not start from what is here, since that is damaged.
    pub fn apply_stored(&mut self, changes: &[Change]) -> Option<()> {
        for change in changes {
            if !self.is_start_of(change) {
                return None;
            }
            self.apply(change);
        }
        Some(())
    }

    fn is_start_of(&self, change: &Change) -> bool {
        match change {
            Change::Mention { key, before, .. } => {
                *key <= self.tables.next_mention() && self.tables.mention(*key) == before.as_deref()
            }
            Change::Entity { key, before, .. } => {
                *key <= self.tables.next_entity() && self.tables.entity(*key) == before.as_ref()
            }
        }
    }

    /// `change` must start from what is here now.
    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Mention { key, after, .. } => self.put_mention(*key, after.as_deref().cloned()),
            Change::Entity { key, after, .. } => {
                replace(&mut self.tables.entities, *key, after.clone());
            }
        }
    }

    fn put_mention(&mut self, key: MentionKey, mention: Option<Mention>) {
        if let Some(old) = replace(&mut self.tables.mentions, key, mention) {
            if old.is_lost() {
                self.lost_count -= 1;
            } else {
                self.by_passage.remove(&old.passage);
            }
            let keys = self.by_referent.get_mut(&old.referent).expect("each mention is in the index");
            keys.remove(&key);
            if keys.is_empty() {
                self.by_referent.remove(&old.referent);
            }
        }
        if let Some(new) = self.tables.mention(key) {
            if new.is_lost() {
                self.lost_count += 1;
            } else {
                self.by_passage.insert(new.passage.clone(), key);
            }
            self.by_referent.entry(new.referent).or_default().insert(key);
        }
    }

    /// Gives up the keys from these on, which an edit took that was then refused.
    pub fn release_keys(&mut self, mention: MentionKey, entity: EntityKey) {
        self.tables.mentions.as_mut_vec().truncate(mention.index());
        self.tables.entities.as_mut_vec().truncate(entity.index());
    }

    /// Whether each mention has words of its own in `prose`, and all that is pointed to exists.
    pub fn is_sound(&self, prose: &Prose) -> bool {
        let tables = &self.tables;
        let exists = |anchor| match anchor {
            Anchor::Mention(key) => tables.mention(key).is_some(),
            Anchor::Entity(key) => tables.entity(key).is_some(),
        };
        for (key, mention) in tables.mentions() {
            let has_words = self.mention_at(&mention.passage) == Some(key)
                && prose.tidy(mention.passage.runs()).as_ref() == Some(&mention.passage);
            let entities = mention.entity().into_iter().chain(mention.alternatives.iter().copied());
            let mut anchors = entities.map(Anchor::Entity).chain(mention.links.iter().map(|link| link.anchor));
            if !(has_words || mention.is_lost()) || !anchors.all(exists) {
                return false;
            }
        }
        tables.entities().flat_map(|(_, entity)| &entity.members).all(|&member| exists(Anchor::Entity(member)))
    }
}

/// `key` may be the next one.
fn replace<K: Id, T>(table: &mut IdVec<K, Option<T>>, key: K, value: Option<T>) -> Option<T> {
    if key == table.next_id() {
        table.push(None);
    }
    std::mem::replace(&mut table[key], value)
}
