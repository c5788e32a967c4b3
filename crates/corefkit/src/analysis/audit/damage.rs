//! Ways to damage a key, step by step.
//!
//! Each step uses the same random order, and hits a longer beginning of it. So it has all the damage of the step before.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::align::{Partition, ScoredEntityId, ScoredMentionId};
use crate::choice::choice;
use crate::model::EntityId;
use crate::{Id, IdVec};

/// The steps from the key to complete damage.
pub const STEPS: usize = 10;

choice! {
    /// A way to damage the key, each step on top of the one before.
    pub enum Damage {
        /// Mentions are cut loose, until all are singletons.
        RErrors = "r_errors",
        /// Entities are merged, until there is one.
        PErrors = "p_errors",
        /// Mentions are cut loose, and paired with one of another entity.
        Both = "both",
    }
}

/// The entity that a made-up response gives to each of the key's mentions.
pub(super) type MadeUpEntities = IdVec<ScoredMentionId, EntityId>;

/// The response that is the key itself.
pub(super) fn undamaged(key: &Partition) -> MadeUpEntities {
    key.entities.map(|&entity| kept_entity(entity))
}

/// The key after `step` of the [`STEPS`] of `damage`.
pub(super) fn damaged(key: &Partition, damage: Damage, step: usize, random: &mut ChaCha8Rng) -> MadeUpEntities {
    match damage {
        Damage::RErrors => cut_loose(key, step, random),
        Damage::PErrors => merge_entities(key, step, random),
        Damage::Both => cut_loose_and_pair(key, step, random),
    }
}

/// A made-up response has the key's entities first…
fn kept_entity(entity: ScoredEntityId) -> EntityId {
    EntityId::new(entity.number())
}

/// …and then a new one for each mention.
fn new_entity(key: &Partition, mention: ScoredMentionId) -> EntityId {
    EntityId::from_index(key.sizes.len() + mention.index())
}

fn shuffled<I: Id>(count: usize, random: &mut ChaCha8Rng) -> Vec<I> {
    let mut order: Vec<I> = I::all(count).collect();
    order.shuffle(random);
    order
}

fn hit_by<I>(step: usize, order: &[I]) -> &[I] {
    &order[..(order.len() * step).div_ceil(STEPS)]
}

fn cut_loose(key: &Partition, step: usize, random: &mut ChaCha8Rng) -> MadeUpEntities {
    let mut entities = undamaged(key);
    for &mention in hit_by(step, &shuffled(key.mentions.len(), random)) {
        entities[mention] = new_entity(key, mention);
    }
    entities
}

fn cut_loose_and_pair(key: &Partition, step: usize, random: &mut ChaCha8Rng) -> MadeUpEntities {
    let mut entities = undamaged(key);
    // Those that wait for a partner are all of one key entity.
    let mut waiting: Vec<ScoredMentionId> = Vec::new();
    for &mention in hit_by(step, &shuffled(key.mentions.len(), random)) {
        match waiting.pop_if(|other| key.entities[*other] != key.entities[mention]) {
            Some(partner) => entities[mention] = new_entity(key, partner),
            None => {
                entities[mention] = new_entity(key, mention);
                waiting.push(mention);
            }
        }
    }
    entities
}

/// Each entity that is hit joins one that comes later in the order, so in the end all have joined the last.
fn merge_entities(key: &Partition, step: usize, random: &mut ChaCha8Rng) -> MadeUpEntities {
    let order: Vec<ScoredEntityId> = shuffled(key.sizes.len(), random);
    let mut joins = Vec::new();
    for (place, &entity) in hit_by(step, &order).iter().enumerate() {
        let first_later = (place + 1).min(order.len() - 1);
        let target_place = random.random_range(first_later as u32..order.len() as u32);
        joins.push((entity, order[target_place as usize]));
    }
    // From the last to the first, so that a target's own fate is known before others follow it.
    let mut ends_in: IdVec<ScoredEntityId, ScoredEntityId> = key.sizes.ids().collect();
    for (entity, target) in joins.into_iter().rev() {
        ends_in[entity] = ends_in[target];
    }
    key.entities.map(|&entity| kept_entity(ends_in[entity]))
}
