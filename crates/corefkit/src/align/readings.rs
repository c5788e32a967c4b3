//! Gives each ambiguous key mention the reading that suits the response.

use foldhash::{HashMap, HashSet};

use super::{Linking, Partition};
use crate::model::{Document, EntityId};

/// The key's partition, with each ambiguous mention in the entity that shares most unambiguous mentions with its
/// response entity. If none shares any, a reading as a new entity is taken; on other ties, the preferred one.
pub(super) fn most_favourable(linking: &Linking, key: &Document, counts: impl Fn(EntityId) -> bool) -> Partition {
    let mention = |at: u32| key.mention(linking.key.mentions[at as usize]);
    let is_plain = |at: u32| mention(at).detail().alternatives.is_empty();
    let mut shared = HashMap::<(EntityId, u32), u32>::default();
    for &(k, r) in linking.pairs.iter().filter(|pair| is_plain(pair.0)) {
        *shared.entry((mention(k).entity, linking.response.entities[r as usize])).or_default() += 1;
    }
    let all = 0..linking.key.mentions.len() as u32;
    let anchored: HashSet<EntityId> = all.clone().filter(|&at| is_plain(at)).map(|at| mention(at).entity).collect();
    let mut entities: Vec<EntityId> = all.map(|at| mention(at).entity).collect();
    for &(k, r) in linking.pairs.iter().filter(|pair| !is_plain(pair.0)) {
        let merit = |&entity: &EntityId| {
            (shared.get(&(entity, linking.response.entities[r as usize])).copied(), !anchored.contains(&entity))
        };
        let others = mention(k).detail().alternatives.iter().rev().copied().filter(|&entity| counts(entity));
        entities[k as usize] = others.chain([mention(k).entity]).max_by_key(merit).unwrap_or_default();
    }
    Partition::new(linking.key.mentions.iter().copied().zip(entities), key.entities().len())
}
