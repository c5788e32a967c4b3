//! The ways to divide the blocks of a document into the gold's entities.

use super::ballot::{Ballot, Weights};
use super::gold::GoldEntityId;
use super::local_search::{CompetingBlocks, MemberId, local_search};
use super::result::Searches;
use crate::align::ScoredEntityId;
use crate::disputes::{BlockId, Claim, Disputes, SideId, Verdict};
use crate::math::{Components, Groups, best_partition};
use crate::{Id, IdVec};

/// Up to this many blocks that attract each other, every partition is considered.
const MOST_FOR_EXACT_SEARCH: usize = 10;

#[derive(Clone)]
pub(super) struct BlockPartition {
    /// Each block's entity. There are no more entities than blocks.
    pub entities: IdVec<BlockId, GoldEntityId>,
    pub searches: Searches,
}

impl BlockPartition {
    /// The links that most annotators made, closed transitively.
    pub fn by_majority(ballot: &Ballot) -> Self {
        let (components, _) = attracting_blocks(ballot, &Weights::equal(ballot.side_count), &[]).numbered();
        let entities = components.into_iter().map(GoldEntityId::new).collect();
        let mut partition = Self { entities, searches: Searches::default() };
        partition.place_empty_blocks(ballot);
        partition
    }

    /// The partition whose pairs of mentions gain most.
    ///
    /// Blocks that do not attract each other, even through others, gain nothing by being joined. So each set of those
    /// that do is searched on its own.
    pub fn by_weights(ballot: &Ballot, weights: &Weights) -> Self {
        let (components, count) = attracting_blocks(ballot, weights, &ballot.crowded_pairs).numbered();
        let set_of_block = components.iter().copied().map(GoldEntityId::new);
        let sets = Groups::new(count, set_of_block.zip(ballot.sizes.ids()));
        let mut member_ids = ballot.sizes.map(|_| MemberId::default());
        for set in sets.iter() {
            for (member, &block) in MemberId::all(set.len()).zip(set) {
                member_ids[block] = member;
            }
        }
        let mut partition =
            Self { entities: ballot.sizes.ids().map(entity_named_by).collect(), searches: Searches::default() };
        for set in sets.iter().filter(|set| set.len() > 1) {
            let first_members = if set.len() <= MOST_FOR_EXACT_SEARCH {
                partition.searches.exact += 1;
                best_partition(set.len(), |a, b| ballot.gain(set[a], set[b], weights))
            } else {
                partition.searches.local += 1;
                local_search(ballot, CompetingBlocks { blocks: set, member_ids: &member_ids }, weights)
            };
            for (&block, first_member) in set.iter().zip(first_members) {
                partition.entities[block] = entity_named_by(set[first_member]);
            }
        }
        partition.place_empty_blocks(ballot);
        partition
    }

    /// For two annotators, who cannot outvote each other. `quoted` has the verdict on each of `disputes`.
    ///
    /// Each block takes its preferred reading, unless the entity would then be part of neither annotator's. If A has
    /// {1, 2} {3} and B has {1} {2, 3}, the first link is taken and the second is not, since nobody has {1, 2, 3}.
    pub fn by_preference(disputes: &Disputes, verdicts: &[Verdict]) -> Self {
        // An entity is known by its first block.
        let mut first_blocks: IdVec<BlockId, BlockId> = disputes.blocks.ids().collect();
        let mut spreads: IdVec<BlockId, IdVec<SideId, Spread>> = disputes
            .blocks
            .map(|block| block.entity_by_side.map(|entity| entity.map_or(Spread::Absent, Spread::Within)));
        for (dispute, verdict) in disputes.list.iter().zip(verdicts) {
            let Some(block) = dispute.block else { continue };
            let Claim::With(antecedent) = dispute.readings[verdict.reading].claim else { continue };
            let first_block = first_blocks[antecedent];
            let joined: IdVec<SideId, Spread> =
                spreads[first_block].iter().zip(&spreads[block]).map(|(&a, &b)| a.join(b)).collect();
            if joined.iter().any(|spread| matches!(spread, Spread::Within(_))) {
                first_blocks[block] = first_block;
                spreads[first_block] = joined;
            }
        }
        Self { entities: first_blocks.into_iter().map(entity_named_by).collect(), searches: Searches::default() }
    }

    /// A block without a kept mention goes with its first partner, in case a person restores one of its mentions.
    fn place_empty_blocks(&mut self, ballot: &Ballot) {
        for (block, &size) in ballot.sizes.with_ids() {
            if size == 0
                && let Some(&partner) = ballot.partners[block].first()
            {
                self.entities[block] = self.entities[partner];
            }
        }
    }
}

/// The entity that has the number of one of its blocks.
fn entity_named_by(block: BlockId) -> GoldEntityId {
    GoldEntityId::new(block.number())
}

/// Joins the blocks that gain by being together, and the `tied` pairs.
fn attracting_blocks(ballot: &Ballot, weights: &Weights, tied: &[(BlockId, BlockId)]) -> Components {
    let mut components = Components::new(ballot.sizes.len());
    for &(a, b) in tied {
        components.join(a.number(), b.number());
    }
    for (block, partners) in ballot.partners.with_ids() {
        for &partner in partners {
            if !components.are_joined(block.number(), partner.number()) && ballot.gain(block, partner, weights) > 0.0 {
                components.join(block.number(), partner.number());
            }
        }
    }
    components
}

/// Where one annotator has the mentions of an entity of the gold.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    /// They have none of them.
    Absent,
    /// All that they have are in this entity of theirs.
    Within(ScoredEntityId),
    /// In several of their entities.
    Scattered,
}

impl Spread {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Absent, spread) | (spread, Self::Absent) => spread,
            (Self::Within(a), Self::Within(b)) if a == b => self,
            _ => Self::Scattered,
        }
    }
}
