//! Makes one mention of several that have the same extent.
//!
//! If the copies are in different entities, the choice among those must not depend on ids or on the order of the input.
//! So the entity wins whose mentions come first in the text, and the others become alternative readings. With the
//! entities {Ann, she} and {Bea, she} in `Ann met Bea and she smiled`, `she` stays with Ann.

use foldhash::HashMap;

use crate::diagnostic::quoted;
use crate::model::{EntityId, Mention, MentionId, Text};
use crate::{Code, Diagnostic, IdVec, Log, Place};

/// `mentions` are in text order, here and below.
pub(super) fn has_repeats(mentions: &[Mention]) -> bool {
    mentions.array_windows().any(|[mention, next]| have_same_extent(mention, next))
}

fn have_same_extent(a: &Mention, b: &Mention) -> bool {
    a.extent == b.extent
}

/// Leaves one mention for each extent, and warns of each copy. It gives the new id for each old one.
pub(super) fn merge_repeats(
    mentions: &mut IdVec<MentionId, Mention>,
    text: &Text,
    place: &Place,
    log: &mut Log,
) -> IdVec<MentionId, MentionId> {
    let ranks = rank_rival_entities(mentions);
    let mut merged = IdVec::new();
    let mut new_ids = IdVec::new();
    for copies in mentions.chunk_by_mut(have_same_extent) {
        if copies.len() > 1 {
            copies.sort_by_key(|copy| ranks[&copy.entity]);
        }
        let mut mention = copies.first().expect("a chunk is not empty").clone();
        for [previous, copy] in copies.array_windows() {
            add_missing_details(&mut mention, copy);
            let words = quoted(&text.quote_briefly(&copy.extent));
            let warning = if copy.entity == previous.entity {
                twice_in_one_entity(&words)
            } else {
                mention.detail_mut().alternatives.push(copy.entity);
                in_two_entities(&words)
            };
            log.warn(warning.at(place.on_line(copy.line)));
        }
        let id = merged.add(mention);
        new_ids.extend(copies.iter().map(|_| id));
    }
    *mentions = merged;
    new_ids
}

/// Ranks the entities that hold a repeated extent: by their first mentions, if those are the same by their second, and
/// so on.
fn rank_rival_entities(mentions: &[Mention]) -> HashMap<EntityId, usize> {
    // For each of these entities, the positions of its mentions among the distinct extents.
    let mut chains: HashMap<EntityId, Vec<usize>> = HashMap::default();
    for copies in mentions.chunk_by(have_same_extent) {
        if copies.len() > 1 {
            chains.extend(copies.iter().map(|copy| (copy.entity, Vec::new())));
        }
    }
    for (position, copies) in mentions.chunk_by(have_same_extent).enumerate() {
        for copy in copies {
            if let Some(chain) = chains.get_mut(&copy.entity)
                && chain.last() != Some(&position)
            {
                chain.push(position);
            }
        }
    }
    let mut ranked: Vec<_> = chains.into_iter().map(|(entity, chain)| (chain, entity)).collect();
    ranked.sort_unstable();
    ranked.into_iter().enumerate().map(|(rank, (_, entity))| (entity, rank)).collect()
}

/// Gives `mention` the head and the attributes that only its `copy` has.
fn add_missing_details(mention: &mut Mention, copy: &Mention) {
    mention.head = mention.head.or(copy.head);
    for (name, value) in &copy.detail().attributes {
        if mention.attribute(name).is_none() {
            mention.detail_mut().attributes.push((name.clone(), value.clone()));
        }
    }
}

fn twice_in_one_entity(words: &str) -> Diagnostic {
    let message = format!("{words} is twice in one entity; it counts once");
    Diagnostic::new(Code::RepeatedMention, message).remedy("remove the repeat")
}

fn in_two_entities(words: &str) -> Diagnostic {
    let message = format!("{words} is in two entities; it counts in the one that comes first in the text");
    Diagnostic::new(Code::AmbiguousMention, message).remedy("keep it in one entity, unless it is ambiguous")
}
