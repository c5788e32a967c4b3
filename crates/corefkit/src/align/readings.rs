//! Gives each ambiguous key mention the reading that suits the response.
//!
//! Say that the key has "she" as Anna or else as Berta, and the response puts "she" with its mentions of Berta. Then
//! "she" is scored as a mention of Berta.

use foldhash::{HashMap, HashSet};

use super::linking::Linking;
use super::partition::{Partition, ScoredEntityId};
use crate::model::{Document, EntityId, Mention};

/// How well a key entity suits a response entity. More is better, and the first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    shared_mentions: u32,
    /// Whether only ambiguous mentions are in the key entity, as in a reading "something new".
    is_new: bool,
}

/// What the mentions say that have just one reading.
#[derive(Default)]
struct Unambiguous {
    /// The key entities that have such a mention.
    entities: HashSet<EntityId>,
    /// How many such mentions a key entity shares with a response entity.
    shared: HashMap<(EntityId, ScoredEntityId), u32>,
}

impl Unambiguous {
    fn count(linking: &Linking, key: &Document) -> Self {
        let mut unambiguous = Self::default();
        for &id in &linking.key.mentions {
            let mention = key.mention(id);
            if !has_alternatives(mention) {
                unambiguous.entities.insert(mention.entity);
            }
        }
        for pair in &linking.pairs {
            let mention = key.mention(linking.key.mentions[pair.key]);
            if !has_alternatives(mention) {
                let response_entity = linking.response.entities[pair.response];
                *unambiguous.shared.entry((mention.entity, response_entity)).or_default() += 1;
            }
        }
        unambiguous
    }

    fn merit(&self, key_entity: EntityId, response_entity: ScoredEntityId) -> Merit {
        Merit {
            shared_mentions: self.shared.get(&(key_entity, response_entity)).copied().unwrap_or(0),
            is_new: !self.entities.contains(&key_entity),
        }
    }
}

fn has_alternatives(mention: &Mention) -> bool {
    !mention.detail().alternatives.is_empty()
}

/// The key's partition, with each matched mention in the one of its entities that has most [`Merit`].
///
/// Of equals, the preferred reading wins, and then the earlier alternative.
pub(super) fn most_favourable(linking: &Linking, key: &Document, is_scored: impl Fn(EntityId) -> bool) -> Partition {
    let unambiguous = Unambiguous::count(linking, key);
    let mut entities = linking.key.mentions.map(|&id| key.mention(id).entity);
    for pair in &linking.pairs {
        let response_entity = linking.response.entities[pair.response];
        let best = &mut entities[pair.key];
        for &alternative in &key.mention(linking.key.mentions[pair.key]).detail().alternatives {
            if is_scored(alternative)
                && unambiguous.merit(alternative, response_entity) > unambiguous.merit(*best, response_entity)
            {
                *best = alternative;
            }
        }
    }
    Partition::new(linking.key.mentions.iter().copied().zip(entities), key.entities().len())
}
