//! The mentions of one side that are scored, and how they fall into entities.

use crate::id::id_type;
use crate::model::{EntityId, MentionId};
use crate::{Id, IdVec};

id_type! {
    /// The place of a mention in a [`Partition`], which has them in text order.
    pub struct ScoredMentionId;
}

id_type! {
    /// The place of an entity in a [`Partition`], which has them in the order of their first mentions.
    pub struct ScoredEntityId;
}

/// The mentions of one side that are scored, with their entities.
///
/// Entities are numbered by their first mentions, so that the input's ids and order do not matter. Each has a mention.
#[derive(Clone, Debug, Default)]
pub struct Partition {
    /// Each mention's id in its document.
    pub mentions: IdVec<ScoredMentionId, MentionId>,
    /// Each mention's entity.
    pub entities: IdVec<ScoredMentionId, ScoredEntityId>,
    /// Each entity's number of mentions.
    pub sizes: IdVec<ScoredEntityId, u32>,
    /// Each entity's id in its document.
    pub origins: IdVec<ScoredEntityId, EntityId>,
}

/// Some of a partition's mentions.
pub(super) struct Subset {
    pub partition: Partition,
    /// For each mention of the whole, its id in the subset.
    pub new_ids: IdVec<ScoredMentionId, Option<ScoredMentionId>>,
}

impl Partition {
    /// From mentions in text order, whose entity ids are below `entity_count`.
    pub(crate) fn new(mentions: impl Iterator<Item = (MentionId, EntityId)>, entity_count: usize) -> Self {
        let most_mentions = mentions.size_hint().1.unwrap_or(0);
        let most_entities = entity_count.min(most_mentions);
        let mut partition = Self {
            mentions: IdVec::with_capacity(most_mentions),
            entities: IdVec::with_capacity(most_mentions),
            sizes: IdVec::with_capacity(most_entities),
            origins: IdVec::with_capacity(most_entities),
        };
        // A marker in place of an `Option` halves this table, which a long document visits at random.
        let unseen = ScoredEntityId::new(u32::MAX);
        let mut scored_ids = IdVec::<EntityId, _>::filled(unseen, entity_count);
        for (mention, origin) in mentions {
            let entity = &mut scored_ids[origin];
            if *entity == unseen {
                *entity = partition.sizes.add(0);
                partition.origins.push(origin);
            }
            partition.sizes[*entity] += 1;
            partition.mentions.push(mention);
            partition.entities.push(*entity);
        }
        partition
    }

    /// Of mentions that are in no document, from the entity of each. Those ids are below `entity_count`.
    pub(crate) fn of_entities(entities: &[EntityId], entity_count: usize) -> Self {
        Self::new(MentionId::all(entities.len()).zip(entities.iter().copied()), entity_count)
    }

    /// The number of entities with one mention.
    pub fn singletons(&self) -> usize {
        self.sizes.iter().filter(|&&size| size == 1).count()
    }

    /// Just the mentions in `kept`, which may come in any order.
    pub(super) fn subset(&self, kept: impl Iterator<Item = ScoredMentionId>) -> Subset {
        let mut is_kept = self.mentions.map(|_| false);
        for mention in kept {
            is_kept[mention] = true;
        }
        let mut partition = Self::default();
        let mut new_entities = self.sizes.map(|_| None);
        let mut new_ids = self.mentions.map(|_| None);
        for (mention, &entity) in self.entities.with_ids() {
            if !is_kept[mention] {
                continue;
            }
            let new_entity = *new_entities[entity].get_or_insert_with(|| {
                partition.origins.push(self.origins[entity]);
                partition.sizes.add(0)
            });
            partition.sizes[new_entity] += 1;
            partition.entities.push(new_entity);
            new_ids[mention] = Some(partition.mentions.add(self.mentions[mention]));
        }
        Subset { partition, new_ids }
    }
}
