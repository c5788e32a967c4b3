//! How often each annotator finds a link and invents one, estimated from the annotations alone.
//!
//! It is Dawid and Skene's model over pairs of mentions: the rates are counted against the consensus, the consensus is
//! found again with them, and so on. It starts from the majority's links.
//!
//! Say an annotator links 80% of the pairs that the consensus links, and 1% of the others. Their link then multiplies
//! the odds that a pair corefers by 0.8 / 0.01 = 80, and their not linking it divides them by only 0.99 / 0.2 ≈ 5. The
//! logarithms of such factors are the weights of their votes.
//!
//! The odds start at the *prior*, which is those of any pair. If that is 1 : 2, and one such annotator links a pair and
//! two do not, they become 1/2 · 80 / 5 / 5 = 1.6, so the one outweighs the two. From 1 : 10 they would stay below 1.

use super::ballot::{Ballot, SideWeights, Weights};
use super::gold::GoldEntityId;
use super::partition::BlockPartition;
use crate::align::ScoredEntityId;
use crate::disputes::{AnnotatorId, BlockId, SideId};
use crate::{Id, IdVec, Monitor, Result};

/// The count against the majority is round 1. The estimate rarely changes after the second round.
const MOST_ROUNDS: usize = 5;

/// The votes on one document, and who cast them.
pub(super) struct DocumentBallot {
    pub annotators: IdVec<SideId, AnnotatorId>,
    pub ballot: Ballot,
}

/// Some pairs of mentions, by what the consensus does with them.
#[derive(Clone, Copy, Default, PartialEq)]
struct PairCounts {
    apart: i64,
    together: i64,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct AnnotatorCounts {
    /// The pairs of which the annotator has both mentions.
    seen: PairCounts,
    /// Those of them that the annotator has in one entity.
    linked: PairCounts,
}

/// How often an annotator links a pair of mentions.
#[derive(Clone, Copy)]
pub(super) struct Rates {
    /// If the consensus links it.
    pub hit: f64,
    /// If it does not.
    pub false_link: f64,
}

impl Rates {
    /// Of an annotator whose links say nothing.
    const CHANCE: Self = Self { hit: 0.5, false_link: 0.5 };

    /// Log odds. An annotator who is no better than chance counts for nothing.
    fn vote_weights(self) -> SideWeights {
        SideWeights {
            if_apart: ((1.0 - self.hit) / (1.0 - self.false_link)).ln().min(0.0),
            if_linked: (self.hit / self.false_link).ln().max(0.0),
        }
    }
}

/// The annotators' votes, counted against a consensus.
#[derive(PartialEq)]
pub(super) struct Reliability {
    all_pairs: PairCounts,
    by_annotator: IdVec<AnnotatorId, AnnotatorCounts>,
}

impl Reliability {
    pub fn estimate(ballots: &[DocumentBallot], annotator_count: usize, monitor: &dyn Monitor) -> Result<Self> {
        let mut estimate =
            Self::count(ballots, annotator_count, monitor, |document| BlockPartition::by_majority(&document.ballot))?;
        for _round in 2..=MOST_ROUNDS {
            let next = Self::count(ballots, annotator_count, monitor, |document| {
                BlockPartition::by_weights(&document.ballot, &estimate.document_weights(&document.annotators))
            })?;
            if next == estimate {
                break;
            }
            estimate = next;
        }
        Ok(estimate)
    }

    /// Counts each of `ballots` against its `consensus`.
    fn count(
        ballots: &[DocumentBallot],
        annotator_count: usize,
        monitor: &dyn Monitor,
        consensus: impl Fn(&DocumentBallot) -> BlockPartition + Sync,
    ) -> Result<Self> {
        let partitions = monitor.map("weighing", ballots.iter().collect(), |document| Ok(consensus(document)))?;
        let mut counts = Self {
            all_pairs: PairCounts::default(),
            by_annotator: IdVec::filled(AnnotatorCounts::default(), annotator_count),
        };
        for (document, partition) in ballots.iter().zip(partitions) {
            counts.add_document(document, &partition.entities);
        }
        Ok(counts)
    }

    fn add_document(
        &mut self,
        DocumentBallot { annotators, ballot }: &DocumentBallot,
        consensus: &IdVec<BlockId, GoldEntityId>,
    ) {
        let blocks = consensus.with_ids();
        self.all_pairs.add_pairs(blocks.clone().map(|(block, &entity)| MentionGroup::new(ballot.sizes[block], entity)));
        for (side, &annotator) in annotators.with_ids() {
            let votes = blocks.clone().map(|(block, &entity)| (ballot.votes(block)[side.index()], entity));
            let counts = &mut self.by_annotator[annotator];
            counts.seen.add_pairs(votes.clone().map(|(vote, entity)| MentionGroup::new(vote.mentions, entity)));
            counts
                .linked
                .add_pairs(votes.map(|(vote, entity)| MentionGroup::new(vote.mentions, entity).within(vote.entity)));
        }
    }

    /// By Laplace's rule, so that no rate is 0 or 1. None if nothing of theirs was counted.
    pub fn rates(&self, annotator: AnnotatorId) -> Option<Rates> {
        let AnnotatorCounts { seen, linked } = self.by_annotator[annotator];
        if seen == PairCounts::default() {
            return None;
        }
        Some(Rates {
            hit: (linked.together + 1) as f64 / (seen.together + 2) as f64,
            false_link: (linked.apart + 1) as f64 / (seen.apart + 2) as f64,
        })
    }

    /// For a document that `annotators` did. The prior is the log odds that any pair corefers, but never above 0.
    pub fn document_weights(&self, annotators: &IdVec<SideId, AnnotatorId>) -> Weights {
        let odds = (self.all_pairs.together + 1) as f64 / (self.all_pairs.apart + 1) as f64;
        let by_side = annotators.map(|&annotator| self.rates(annotator).unwrap_or(Rates::CHANCE).vote_weights());
        Weights { prior: odds.ln().min(0.0), by_side }
    }
}

/// Some mentions of one block.
struct MentionGroup {
    mentions: i64,
    consensus: GoldEntityId,
    /// Pairs are counted only between groups with the same scope, which is an annotator's entity.
    ///
    /// To count all pairs, every group is left in entity 0, which then stands for the whole document. Groups of the two
    /// kinds are never counted together.
    scope: ScoredEntityId,
}

impl MentionGroup {
    fn new(mentions: i64, consensus: GoldEntityId) -> Self {
        Self { mentions, consensus, scope: ScoredEntityId::default() }
    }

    fn within(self, scope: ScoredEntityId) -> Self {
        Self { scope, ..self }
    }
}

impl PairCounts {
    /// Adds the pairs of mentions inside each scope, without visiting them: n mentions have n(n − 1) / 2 pairs.
    fn add_pairs(&mut self, groups: impl Iterator<Item = MentionGroup>) {
        let mut groups: Vec<MentionGroup> = groups.filter(|group| group.mentions > 0).collect();
        // By scope and then by consensus. One number sorts faster than two.
        groups.sort_unstable_by_key(|group| {
            (u64::from(group.scope.number()) << 32) | u64::from(group.consensus.number())
        });
        for scope in groups.chunk_by(|a, b| a.scope == b.scope) {
            let together: i64 = scope.chunk_by(|a, b| a.consensus == b.consensus).map(pair_count).sum();
            self.together += together;
            self.apart += pair_count(scope) - together;
        }
    }
}

fn pair_count(groups: &[MentionGroup]) -> i64 {
    let mentions: i64 = groups.iter().map(|group| group.mentions).sum();
    mentions * (mentions - 1) / 2
}
