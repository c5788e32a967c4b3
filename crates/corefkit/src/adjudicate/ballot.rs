//! The annotators' votes on which blocks corefer, and what those votes weigh.
//!
//! An annotator votes on each pair of mentions of which they have both: for it if they have the two in one entity, and
//! else against it. The mentions of a block are never separated, so the votes are counted by blocks. If someone has 2
//! mentions of one block and 3 of another, that is 6 votes.

use crate::align::ScoredEntityId;
use crate::disputes::{BlockId, CandidateId, Disputes, SideId};
use crate::math::Groups;
use crate::{Id, IdVec};

/// Of the blocks in one annotator's entity, the largest that each is compared with, so that the work stays linear.
const BLOCKS_TRIED: usize = 48;

/// What one side's vote on a pair of mentions adds to the gain of joining them.
#[derive(Clone, Copy)]
pub(super) struct SideWeights {
    /// At most 0.
    pub if_apart: f64,
    /// At least 0.
    pub if_linked: f64,
}

/// What a pair of mentions gains by being in one entity of the gold.
pub(super) struct Weights {
    /// What every pair gains, whatever the votes.
    pub prior: f64,
    pub by_side: IdVec<SideId, SideWeights>,
}

/// One side's votes on some pairs of mentions.
pub(super) struct PairVotes {
    /// The pairs of which it has both mentions.
    pub seen: i64,
    /// Those of them that it has in one entity.
    pub linked: i64,
}

impl Weights {
    /// Each vote counts the same, so a pair gains if most are for it.
    pub fn equal(side_count: usize) -> Self {
        Self { prior: 0.0, by_side: IdVec::filled(SideWeights { if_apart: -1.0, if_linked: 1.0 }, side_count) }
    }

    /// What `pair_count` pairs of mentions gain together, given each side's `votes` on them.
    pub fn gain(&self, pair_count: i64, votes: impl Iterator<Item = PairVotes>) -> f64 {
        let by_side = votes.zip(&self.by_side).map(|(PairVotes { seen, linked }, weights)| {
            weights.if_apart * (seen - linked) as f64 + weights.if_linked * linked as f64
        });
        self.prior * pair_count as f64 + by_side.sum::<f64>()
    }
}

/// What one side did with a block.
#[derive(Clone, Copy, Default)]
pub(super) struct Vote {
    /// How many of the block's kept mentions the side has and has decided the entity of.
    pub mentions: i64,
    /// Their entity. It means nothing if there are none, since it is then multiplied by 0.
    pub entity: ScoredEntityId,
}

/// The votes on one document.
pub(super) struct Ballot {
    /// Each block's number of kept mentions.
    pub sizes: IdVec<BlockId, i64>,
    pub side_count: usize,
    /// A row for each block, with a place for each side.
    votes: Vec<Vote>,
    /// For each block, earlier ones that someone joins it to, in order. Only such pairs can gain by being joined.
    pub partners: Groups<BlockId, BlockId>,
    /// Pairs that tie together the blocks of an entity with more than [`BLOCKS_TRIED`]. Not all pairs of those are
    /// partners, so they are searched together without being tried.
    pub crowded_pairs: Vec<(BlockId, BlockId)>,
}

impl Ballot {
    /// Only the candidates that are kept are voted on.
    pub fn count(disputes: &Disputes, is_kept: impl Fn(CandidateId) -> bool) -> Self {
        let mut ballot = Self {
            sizes: IdVec::new(),
            side_count: disputes.units.side_count(),
            votes: Vec::new(),
            partners: Groups::default(),
            crowded_pairs: Vec::new(),
        };
        // For each entity of each side, its blocks so far that have a kept mention.
        let mut blocks_by_entity = disputes.units.per_entity(Vec::<BlockId>::new());
        // These buffers serve all blocks.
        let mut kept = Vec::new();
        let mut partners = Vec::new();
        for (id, block) in disputes.blocks.with_ids() {
            kept.clear();
            kept.extend(block.candidates.iter().copied().filter(|&candidate| is_kept(candidate)));
            ballot.sizes.push(kept.len() as i64);
            for (side, &entity) in block.entity_by_side.with_ids() {
                let Some(entity) = entity else {
                    ballot.votes.push(Vote::default());
                    continue;
                };
                ballot.votes.push(Vote { mentions: count_decided(disputes, &kept, side), entity });
                let earlier = &mut blocks_by_entity[side][entity];
                partners.extend(earlier.iter().take(BLOCKS_TRIED).chain(earlier.last()));
                if !kept.is_empty() {
                    ballot.tie_if_crowded(id, earlier);
                    earlier.push(id);
                }
            }
            partners.sort();
            partners.dedup();
            ballot.partners.push(partners.drain(..));
        }
        ballot
    }

    /// The first block too many in an entity is tied to all `earlier` ones, and each later block to that one.
    fn tie_if_crowded(&mut self, block: BlockId, earlier: &[BlockId]) {
        if earlier.len() == BLOCKS_TRIED {
            self.crowded_pairs.extend(earlier.iter().map(|&other| (block, other)));
        } else if let Some(&first_too_many) = earlier.get(BLOCKS_TRIED) {
            self.crowded_pairs.push((block, first_too_many));
        }
    }

    /// Each side's vote on a block.
    pub fn votes(&self, block: BlockId) -> &[Vote] {
        &self.votes[block.index() * self.side_count..][..self.side_count]
    }

    /// What two blocks gain by being in one entity.
    pub fn gain(&self, a: BlockId, b: BlockId, weights: &Weights) -> f64 {
        let votes = self.votes(a).iter().zip(self.votes(b)).map(|(on_a, on_b)| {
            let seen = on_a.mentions * on_b.mentions;
            PairVotes { seen, linked: if on_a.entity == on_b.entity { seen } else { 0 } }
        });
        weights.gain(self.sizes[a] * self.sizes[b], votes)
    }
}

/// How many of `candidates` the side has, and has decided the entity of.
fn count_decided(disputes: &Disputes, candidates: &[CandidateId], side: SideId) -> i64 {
    let mentions = candidates.iter().filter_map(|&candidate| disputes.candidates[candidate].by_side[side]);
    mentions.filter(|mention| mention.is_entity_decided).count() as i64
}
