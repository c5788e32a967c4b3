//! Two partitions of mentions, and which mentions they share.

use crate::model::{EntityId, MentionId};
use crate::table::Table;

const NONE: u32 = u32::MAX;

/// The mentions of one side that are scored, in text order, with their entities.
#[derive(Clone, Debug, Default)]
pub struct Partition {
    /// Each mention's id in its document.
    pub mentions: Vec<MentionId>,
    /// Each mention's entity, numbered by first mention, so that the input's ids and order do not matter.
    pub entities: Vec<u32>,
    /// Each entity's number of mentions.
    pub sizes: Vec<u32>,
    /// Each entity's id in the input.
    pub origins: Vec<EntityId>,
}

impl Partition {
    /// From mentions in text order, whose entity ids are below `entity_count`.
    pub(crate) fn new(mentions: impl Iterator<Item = (MentionId, EntityId)>, entity_count: usize) -> Self {
        let mut numbers = vec![NONE; entity_count];
        let mut partition = Self::default();
        let most = mentions.size_hint().1.unwrap_or(0);
        partition.mentions.reserve(most);
        partition.entities.reserve(most);
        partition.sizes.reserve(entity_count.min(most));
        partition.origins.reserve(entity_count.min(most));
        for (mention, origin) in mentions {
            let entity = &mut numbers[origin as usize];
            if *entity == NONE {
                *entity = partition.sizes.len() as u32;
                partition.sizes.push(0);
                partition.origins.push(origin);
            }
            partition.sizes[*entity as usize] += 1;
            partition.mentions.push(mention);
            partition.entities.push(*entity);
        }
        partition
    }

    /// The number of entities with one mention.
    pub fn singletons(&self) -> usize {
        self.sizes.iter().filter(|&&size| size == 1).count()
    }

    /// The mentions at the positions in `kept`, and where each of those goes.
    fn keep(&self, kept: impl Iterator<Item = u32>) -> (Self, Vec<u32>) {
        let mut positions = vec![NONE; self.mentions.len()];
        kept.for_each(|at| positions[at as usize] = 0);
        positions.iter_mut().filter(|position| **position == 0).zip(0..).for_each(|(position, new)| *position = new);
        let mentions = self.mentions.iter().copied().zip(self.entities.iter().copied()).zip(&positions);
        let mut partition =
            Self::new(mentions.filter(|&(_, &new)| new != NONE).map(|(kept, _)| kept), self.sizes.len());
        partition.origins.iter_mut().for_each(|origin| *origin = self.origins[*origin as usize]);
        (partition, positions)
    }
}

/// A key and a response, reduced to what the partition measures need.
#[derive(Clone, Debug, Default)]
pub struct Linking {
    /// The key's mentions and entities.
    pub key: Partition,
    /// The response's mentions and entities.
    pub response: Partition,
    /// The matched mentions, as positions in the two partitions, in the key's order.
    pub pairs: Vec<(u32, u32)>,
}

impl Linking {
    /// The key, then the response.
    pub fn sides(&self) -> [&Partition; 2] {
        [&self.key, &self.response]
    }

    /// Without the mentions that only one side has.
    pub(crate) fn shared(&self) -> Self {
        let (key, key_to) = self.key.keep(self.pairs.iter().map(|pair| pair.0));
        let (response, response_to) = self.response.keep(self.pairs.iter().map(|pair| pair.1));
        let pairs = self.pairs.iter().map(|&(k, r)| (key_to[k as usize], response_to[r as usize])).collect();
        Self { key, response, pairs }
    }

    /// Several documents as one long one. `corpus_id` gives the id in the corpus of an entity of the nth
    /// document, in the key (0) or the response (1); those are below `counts`.
    pub(crate) fn joined<'a>(
        documents: impl Iterator<Item = &'a Self> + Clone,
        counts: [usize; 2],
        corpus_id: impl Fn(usize, usize, EntityId) -> EntityId,
    ) -> Self {
        let join = |side: usize| {
            let corpus_id = &corpus_id;
            let mentions = documents.clone().enumerate().flat_map(|(document, linking)| {
                let own = linking.sides()[side];
                let entities =
                    own.entities.iter().map(move |&entity| corpus_id(side, document, own.origins[entity as usize]));
                own.mentions.iter().copied().zip(entities)
            });
            Partition::new(mentions, counts[side])
        };
        let (mut pairs, mut before) = (Vec::new(), (0, 0));
        for linking in documents.clone() {
            pairs.extend(linking.pairs.iter().map(|&(k, r)| (before.0 + k, before.1 + r)));
            before = (before.0 + linking.key.mentions.len() as u32, before.1 + linking.response.mentions.len() as u32);
        }
        Self { key: join(0), response: join(1), pairs }
    }

    /// Counts the matched mentions by key and response entity.
    pub fn table(&self) -> Table {
        let entities =
            self.pairs.iter().map(|&(k, r)| (self.key.entities[k as usize], self.response.entities[r as usize]));
        Table::new(self.key.sizes.clone(), self.response.sizes.clone(), entities)
    }
}
