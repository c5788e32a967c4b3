//! Disputes as people read them: in context, with every annotator's reading.

use serde::Serialize;

use super::dispute::DisputeKind;
use super::verdict::Verdict;
use crate::align::Quote;
use crate::math::largest_first;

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
