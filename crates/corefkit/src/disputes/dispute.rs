//! One decision on which annotators differ.

use super::blocks::BlockId;
use super::candidates::CandidateId;
use super::ids::SideId;
use super::units::UnitId;
use crate::choice::choice;

/// With fewer annotators, votes cannot tell an ambiguity from a slip.
pub(crate) const ENOUGH_ANNOTATORS: usize = 4;

choice! {
    /// What annotators differ about.
    pub enum DisputeKind {
        /// Whether some mentions are an entity of their own, or part of another.
        SplitOrMerged = "split_or_merged",
        /// Which entity a mention belongs to.
        DifferentAntecedent = "different_antecedent",
        /// Whether a mention corefers at all.
        NewOrOld = "new_or_old",
        /// Whether something is a mention.
        MarkedOrNot = "marked_or_not",
        /// Where a mention begins and ends.
        Boundary = "boundary",
        /// Which links other than identity a mention has.
        Bridging = "bridging",
        /// Which entities a plural is made of.
        SplitAntecedent = "split_antecedent",
        /// Which value an attribute has.
        Attribute = "attribute",
    }
}

impl DisputeKind {
    /// Those that need no gold standard to be found. The others compare links by the gold's entities.
    pub const OF_COREFERENCE: [Self; 5] =
        [Self::SplitOrMerged, Self::DifferentAntecedent, Self::NewOrOld, Self::MarkedOrNot, Self::Boundary];
}

/// What a reading says. Of readings with equally many votes, the one with the lesser claim comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Claim {
    /// The candidate is a mention.
    Marked,
    /// It is none.
    Unmarked,
    /// It has the boundaries of this unit.
    Span(UnitId),
    /// The block is in the entity of this other block.
    With(BlockId),
    /// The block is with none of its antecedents: it is an entity of its own, or the leading block of a larger one.
    Apart,
}

/// What some annotators decided in a dispute.
pub(crate) struct Reading {
    pub claim: Claim,
    pub sides: Vec<SideId>,
}

impl Reading {
    pub fn votes(&self) -> usize {
        self.sides.len()
    }
}

/// A block that a reading puts the disputed block with.
#[derive(Clone, Copy)]
pub(crate) struct Antecedent {
    pub block: BlockId,
    /// The reading's place in the dispute.
    pub reading: usize,
}

/// One decision on which annotators differ: about a candidate, or about where a block belongs.
pub(crate) struct Dispute {
    pub kind: DisputeKind,
    /// The candidate that it is about; for a block, its first.
    pub candidate: CandidateId,
    pub block: Option<BlockId>,
    /// Two or more, the commonest first.
    pub readings: Vec<Reading>,
    /// The mentions' worth of B³ at stake, times the share of pairs of annotators who differ.
    pub cost: f64,
}

impl Dispute {
    /// The place of the reading with most votes.
    pub const COMMONEST: usize = 0;

    /// The blocks that the readings put this one with, the commonest first.
    pub fn antecedents(&self) -> impl Iterator<Item = Antecedent> {
        self.readings.iter().enumerate().filter_map(|(place, reading)| match reading.claim {
            Claim::With(block) => Some(Antecedent { block, reading: place }),
            _ => None,
        })
    }

    /// Whether so many annotators have a say that their votes mean something.
    pub fn has_enough_voters(&self) -> bool {
        self.readings.iter().map(Reading::votes).sum::<usize>() >= ENOUGH_ANNOTATORS
    }

    /// The number of readings with at least `min_votes`. Those come first.
    pub fn supported_readings(&self, min_votes: usize) -> usize {
        self.readings.iter().filter(|reading| reading.votes() >= min_votes).count()
    }
}
