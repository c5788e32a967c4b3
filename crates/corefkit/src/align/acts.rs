//! The mentions of two sides in one order, each with its antecedents.
//!
//! These are Popescu-Belis's referring acts, and the links of Versley's maximally consensual spanning tree.

use foldhash::HashMap;

use super::{Alignment, Traits};
use crate::grammar::{MentionType, Profile};
use crate::model::Extent;

/// How the two sides link a mention to what comes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkClass {
    /// Neither has an earlier mention in its entity.
    NoLink,
    /// An earlier mention is in its entity on both sides.
    Same,
    /// Only the key has an earlier mention: an r-error.
    OnlyKey,
    /// Only the response has one: a p-error.
    OnlyResponse,
    /// Both have, but none in common: both errors at once.
    Different,
}

/// A mention that either side has. Pairs of values are the key's, then the response's.
#[derive(Clone, Copy, Debug)]
pub struct ComparedMention {
    /// Its position in each side's partition.
    pub positions: [Option<u32>; 2],
    /// Its entity on each side.
    pub entities: [Option<u32>; 2],
    /// The nearest earlier act in its entity on each side.
    pub antecedents: [Option<u32>; 2],
    /// The nearest earlier act that is in its entity on both sides.
    pub shared_antecedent: Option<u32>,
    /// What either side knows of it.
    pub profile: Profile,
    /// Whether an earlier mention of its entity, on either side, is a name.
    pub follows_name: bool,
}

impl ComparedMention {
    /// Whether it is an r-error, and whether a p-error.
    pub fn errors(&self) -> [bool; 2] {
        self.antecedents.map(|antecedent| antecedent.is_some() && self.shared_antecedent.is_none())
    }

    /// How it is linked.
    pub fn class(&self) -> LinkClass {
        match self.antecedents {
            _ if self.shared_antecedent.is_some() => LinkClass::Same,
            [None, None] => LinkClass::NoLink,
            [Some(_), None] => LinkClass::OnlyKey,
            [None, Some(_)] => LinkClass::OnlyResponse,
            [Some(_), Some(_)] => LinkClass::Different,
        }
    }
}

impl Alignment<'_> {
    /// The scored mentions of both sides in text order, a matched pair standing where its key mention does.
    pub fn acts(&self) -> Vec<ComparedMention> {
        let (linking, [key, response]) = (&self.linking, self.offered());
        let (mut partners, mut is_matched) = (vec![None; key.mentions.len()], vec![false; response.mentions.len()]);
        linking.pairs.iter().for_each(|&(k, r)| (partners[k as usize], is_matched[r as usize]) = (Some(r), true));
        let mut extra = response.all().filter(|&r| !is_matched[r as usize]).peekable();
        let mut order = Vec::with_capacity(partners.len() + is_matched.len() - linking.pairs.len());
        for (k, partner) in key.all().zip(partners) {
            order.extend(
                std::iter::from_fn(|| extra.next_if(|&r| response.extent(r) < key.extent(k))).map(|r| [None, Some(r)]),
            );
            order.push([Some(k), partner]);
        }
        order.extend(extra.map(|r| [None, Some(r)]));

        let partitions = linking.sides();
        // For each entity its latest act, and whether it has had a name.
        let mut latest = partitions.map(|partition| vec![(None, false); partition.sizes.len()]);
        let mut latest_shared = HashMap::with_capacity_and_hasher(latest[0].len() * 2, Default::default());
        let act = |(number, positions): (u32, [Option<u32>; 2])| {
            let entities = [0, 1].map(|side| positions[side].map(|at| partitions[side].entities[at as usize]));
            let profile = self
                .traits_of(positions)
                .into_iter()
                .flatten()
                .map(|traits| traits.profile)
                .fold(Profile::default(), Profile::merge);
            let earlier = [0, 1].map(|side| {
                let Some(entity) = entities[side] else { return (None, false) };
                let latest = &mut latest[side][entity as usize];
                std::mem::replace(latest, (Some(number), latest.1 || profile.kind == MentionType::Name))
            });
            let shared_antecedent = entities[0].zip(entities[1]).and_then(|cell| latest_shared.insert(cell, number));
            let (antecedents, follows_name) = (earlier.map(|(act, _)| act), earlier[0].1 || earlier[1].1);
            ComparedMention { positions, entities, antecedents, shared_antecedent, profile, follows_name }
        };
        (0..).zip(order).map(act).collect()
    }

    pub(crate) fn traits_of(&self, positions: [Option<u32>; 2]) -> [Option<Traits>; 2] {
        let offered = self.offered();
        [0, 1].map(|side| positions[side].map(|at| offered[side].side.traits(offered[side].mentions[at as usize])))
    }

    /// An act's nodes in the shared coordinates: the key's, if it has the mention.
    pub fn extent_of(&self, act: &ComparedMention) -> &Extent {
        let side = usize::from(act.positions[0].is_none());
        self.offered()[side].extent(act.positions[side].unwrap_or_default())
    }

    /// Whether each side has the act in an entity of two or more.
    pub fn is_linked(&self, act: &ComparedMention) -> [bool; 2] {
        let sizes = [&self.linking.key.sizes, &self.linking.response.sizes];
        [0, 1].map(|side| act.entities[side].is_some_and(|entity| sizes[side][entity as usize] > 1))
    }
}
