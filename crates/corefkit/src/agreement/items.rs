//! Disputes as people read them: in context, with every annotator's reading.

use serde::Serialize;

use super::Verdict;
use super::disputes::{Choice, Dispute, DisputeKind, Disputes};
use super::panel::AlignedAnnotations;
use crate::align::{Quote, Side};
use crate::diagnostic::counted;
use crate::math::largest_first;
use crate::model::Corpus;

/// One decision on which annotators differ.
#[derive(Clone, Debug, Serialize)]
pub struct QuotedDispute {
    /// What it is about.
    pub kind: DisputeKind,
    /// The document's name.
    pub document: String,
    /// The mention; for an entity, its first.
    pub mention: Quote,
    /// The number of mentions that go with the decision.
    pub mentions: usize,
    /// The mentions' worth of B³ at stake, times the share of pairs of annotators who differ.
    pub cost: f64,
    /// The commonest first.
    pub readings: Vec<QuotedReading>,
    /// What the guidelines say.
    pub verdict: Verdict,
}

impl QuotedDispute {
    /// A key that puts the costliest first.
    pub(crate) fn rank(&self) -> u64 {
        largest_first(self.cost)
    }
}

/// What some annotators decided.
#[derive(Clone, Debug, Serialize)]
pub struct QuotedReading {
    /// Who did.
    pub annotators: Vec<String>,
    /// The decision, in words.
    pub reading: String,
    /// Their span, or the nearest mention of the entity that they chose.
    pub context: Option<Quote>,
}

/// Puts the disputes of one document into words.
pub(crate) struct Wording<'a> {
    panel: &'a AlignedAnnotations<'a>,
    /// The text whose words are quoted and counted.
    text: &'a Side<'a>,
    disputes: &'a Disputes<'a>,
    corpora: &'a [Corpus],
    /// For each block, the candidate that tells best what it is.
    namesakes: Vec<usize>,
}

impl<'a> Wording<'a> {
    pub fn new(panel: &'a AlignedAnnotations<'a>, disputes: &'a Disputes<'a>, corpora: &'a [Corpus]) -> Self {
        let vagueness = |&&candidate: &&usize| {
            let (side, mention) = disputes.units.first(disputes.candidates[candidate].units[0]);
            side.vagueness(mention)
        };
        let namesakes =
            disputes.blocks.iter().map(|block| *block.candidates.iter().min_by_key(vagueness).unwrap_or(&0)).collect();
        Self { panel, text: panel.text_side(), disputes, corpora, namesakes }
    }

    /// The same in the words of another text.
    pub fn in_text(&self, text: &'a Side<'a>) -> Self {
        Self { text, namesakes: self.namesakes.clone(), ..*self }
    }

    pub fn annotator(&self, side: usize) -> &'a str {
        &self.corpora[self.panel.annotators[side]].name
    }

    pub fn words(&self, candidate: usize) -> String {
        self.text.words(self.disputes.extent(candidate))
    }

    pub fn quote(&self, candidate: usize) -> Quote {
        self.text.quote(self.disputes.extent(candidate))
    }

    pub fn entity(&self, block: usize) -> String {
        let words = self.words(self.namesakes[block]);
        format!("“{words}” ({})", counted(self.disputes.blocks[block].candidates.len(), "mention"))
    }

    /// The mention of `block` that is last before `candidate`, or else its first.
    pub fn nearest(&self, block: usize, candidate: usize) -> usize {
        let members = &self.disputes.blocks[block].candidates;
        members[members.partition_point(|&member| member < candidate).saturating_sub(1)]
    }

    fn readings(&self, dispute: &Dispute) -> Vec<QuotedReading> {
        let (disputes, side) = (self.disputes, self.text);
        let reading = |(choice, sides): &(Choice, Vec<usize>)| {
            let (reading, extent) = match (*choice, dispute.block) {
                (Choice::Marked, _) => ("a mention".into(), None),
                (Choice::Unmarked, _) => ("no mention".into(), None),
                (Choice::Span(unit), _) => {
                    (format!("“{}”", side.words(disputes.units.extent(unit))), Some(disputes.units.extent(unit)))
                }
                (Choice::With(block), _) => (
                    format!("same as {}", self.entity(block)),
                    Some(disputes.extent(self.nearest(block, dispute.candidate))),
                ),
                (Choice::Apart, Some(block)) if dispute.kind == DisputeKind::SplitOrMerged => {
                    (format!("an entity of its own: {}", self.entity(block)), None)
                }
                (Choice::Apart, _) => ("an entity of its own".into(), None),
            };
            let annotators = sides.iter().map(|&side| self.annotator(side).into()).collect();
            QuotedReading { annotators, reading, context: extent.map(|extent| side.quote(extent)) }
        };
        dispute.choices.iter().map(reading).collect()
    }

    pub fn item(&self, dispute: &Dispute, verdict: Verdict) -> QuotedDispute {
        QuotedDispute {
            kind: dispute.kind,
            document: self.panel.sides[0].document().name.plain(),
            mention: self.quote(dispute.candidate),
            mentions: self.disputes.candidates_in(dispute).len(),
            cost: dispute.cost,
            readings: self.readings(dispute),
            verdict,
        }
    }
}
