//! Puts disputes into words.

use super::blocks::{Block, BlockId};
use super::candidates::CandidateId;
use super::detection::Disputes;
use super::dispute::{Claim, Dispute, DisputeKind, Reading};
use super::quoted::{QuotedDispute, QuotedReading};
use super::verdict::Verdict;
use crate::IdVec;
use crate::align::{Quote, Side};
use crate::diagnostic::counted;

/// Puts the disputes of one document into words.
pub(crate) struct Wording<'a> {
    disputes: &'a Disputes<'a>,
    /// The side whose words are quoted and counted.
    text_side: &'a Side<'a>,
    /// For each block, the candidate that tells best what it refers to: a name rather than a pronoun.
    most_telling: IdVec<BlockId, CandidateId>,
}

impl<'a> Wording<'a> {
    pub fn new(disputes: &'a Disputes<'a>, text_side: &'a Side<'a>) -> Self {
        let most_telling = disputes.blocks.map(|block| most_telling_candidate(block, disputes));
        Self { disputes, text_side, most_telling }
    }

    pub fn most_telling(&self, block: BlockId) -> CandidateId {
        self.most_telling[block]
    }

    pub fn words(&self, candidate: CandidateId) -> String {
        self.text_side.words(self.disputes.extent(candidate))
    }

    /// A candidate in its context.
    pub fn quote(&self, candidate: CandidateId) -> Quote {
        self.text_side.quote(self.disputes.extent(candidate))
    }

    /// As in `“Ann” (3 mentions)`.
    pub fn describe_block(&self, block: BlockId) -> String {
        let words = self.words(self.most_telling[block]);
        format!("“{words}” ({})", counted(self.disputes.blocks[block].size(), "mention"))
    }

    pub fn quote_dispute(&self, dispute: &Dispute, verdict: Verdict) -> QuotedDispute {
        QuotedDispute {
            kind: dispute.kind,
            document: self.disputes.annotations().document_name(),
            mention: self.quote(dispute.candidate),
            mentions: self.disputes.candidates_in(dispute).len(),
            cost: dispute.cost,
            readings: dispute.readings.iter().map(|reading| self.quote_reading(dispute, reading)).collect(),
            verdict,
        }
    }

    fn quote_reading(&self, dispute: &Dispute, reading: &Reading) -> QuotedReading {
        let annotations = self.disputes.annotations();
        let context = match reading.claim {
            Claim::Span(unit) => Some(self.text_side.quote(self.disputes.units.extent(unit))),
            Claim::With(block) => Some(self.quote(self.disputes.nearest(block, dispute.candidate))),
            Claim::Marked | Claim::Unmarked | Claim::Apart => None,
        };
        QuotedReading {
            annotators: reading.sides.iter().map(|&side| annotations.annotator_name(side).into()).collect(),
            reading: self.describe_claim(dispute, reading.claim),
            context,
        }
    }

    fn describe_claim(&self, dispute: &Dispute, claim: Claim) -> String {
        match claim {
            Claim::Marked => "a mention".into(),
            Claim::Unmarked => "no mention".into(),
            Claim::Span(unit) => format!("“{}”", self.text_side.words(self.disputes.units.extent(unit))),
            Claim::With(block) => format!("same as {}", self.describe_block(block)),
            Claim::Apart if dispute.kind == DisputeKind::SplitOrMerged => {
                let block = dispute.block.expect("only a block is split or merged");
                format!("an entity of its own: {}", self.describe_block(block))
            }
            Claim::Apart => "an entity of its own".into(),
        }
    }
}

fn most_telling_candidate(block: &Block, disputes: &Disputes) -> CandidateId {
    let least_vague = block.candidates.iter().copied().min_by_key(|&candidate| {
        let (side, mention) = disputes.first_mention(candidate);
        side.vagueness(mention)
    });
    least_vague.expect("a block has a candidate")
}
