//! What adjudication gives.

use serde::Serialize;

use super::decisions::{Cause, Decision};
use crate::align::Quote;
use crate::choice::choice;
use crate::disputes::QuotedDispute;
use crate::measure::as_map;
use crate::{Diagnostic, Document};

choice! {
    /// How a dispute stands.
    pub enum Status {
        /// A person should look at it. Its reading in the gold is provisional.
        Open = "open",
        /// Of four or more annotators, no other reading has enough votes.
        Voted = "voted",
        /// A rule of the guidelines settled it.
        Ruled = "ruled",
        /// A person settled it.
        Decided = "decided",
        /// It is about a mention or a word that the gold does not have.
        Moot = "moot",
    }
}

/// A dispute, and how it stands.
#[derive(Clone, Debug, Serialize)]
pub struct AdjudicatedDispute {
    /// The dispute.
    #[serde(flatten)]
    pub dispute: QuotedDispute,
    /// How it stands.
    pub status: Status,
    /// The place among its readings of the one that the gold has, if it has one of them.
    pub reading: Option<usize>,
    /// If it is open or a person decided it, the decision that takes each reading.
    #[serde(skip)]
    pub answers: Vec<Decision>,
    /// The places of the `answers` that are true of the gold: several, if it has joined rival antecedents.
    #[serde(skip)]
    pub true_answers: Vec<usize>,
    /// The dispute in the first annotator's own words, if the gold splits some of those. A sheet may have it so.
    #[serde(skip)]
    pub unsplit: Option<Box<QuotedDispute>>,
}

/// Sorts `disputes` by their cost. Those that cost the same keep their order.
pub fn costliest_first(mut disputes: Vec<AdjudicatedDispute>) -> Vec<AdjudicatedDispute> {
    disputes.sort_by_cached_key(|adjudicated| adjudicated.dispute.rank());
    disputes
}

/// An entity of the gold that joins mentions which no annotator has all in one.
#[derive(Clone, Debug, Serialize)]
pub struct Novel {
    /// The document's name.
    pub document: String,
    /// Its first mention.
    pub mention: Quote,
    /// The number of its mentions.
    pub mentions: usize,
}

/// The numbers of sets of competing entities that were searched in each way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Searches {
    /// Those whose best partition was found exactly.
    pub exact: usize,
    /// Those that were too large for that, and were improved step by step.
    pub local: usize,
}

/// The gold standard of one document.
#[derive(Clone, Debug)]
pub struct AdjudicatedDocument {
    /// The annotation.
    pub document: Document,
    /// Every dispute.
    pub disputes: Vec<AdjudicatedDispute>,
    /// The entities that no annotator made.
    pub novel: Vec<Novel>,
    /// How the entities were searched for.
    pub searches: Searches,
    /// What is doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// How far an annotator is trusted. The rates are over pairs of mentions, and need documents with three annotators.
#[derive(Clone, Debug, Serialize)]
pub struct Trust {
    /// Their name.
    pub name: String,
    /// The share of the consensus's links that they have.
    pub hit_rate: Option<f64>,
    /// The share of its other pairs that they link.
    pub false_link_rate: Option<f64>,
}

/// How a gold standard was made, and what is still open. It serialises to the JSON of `corefkit adjudicate`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Adjudication {
    /// The version and settings, to quote in a paper.
    pub signature: String,
    /// The number of the gold's documents.
    pub documents: usize,
    /// The number of its mentions.
    pub mentions: usize,
    /// Each annotator.
    pub annotators: Vec<Trust>,
    /// The sets of competing entities whose best partition was found exactly.
    pub exact_searches: usize,
    /// Those that were too large for that.
    pub local_searches: usize,
    /// The number of disputes in each state.
    #[serde(serialize_with = "as_map")]
    pub counts: Vec<(Status, usize)>,
    /// The number of decisions with each cause.
    #[serde(serialize_with = "as_map")]
    pub causes: Vec<(Cause, usize)>,
    /// What is still open, the costliest first.
    pub open: Vec<AdjudicatedDispute>,
    /// What the guidelines settled.
    pub ruled: Vec<AdjudicatedDispute>,
    /// The entities that no annotator made.
    pub novel_entities: Vec<Novel>,
    /// The decisions file that was applied, if any.
    pub decisions: Option<String>,
    /// The sheet of open items that was written, if any.
    pub items: Option<String>,
    /// What was repaired or is doubtful.
    pub warnings: Vec<Diagnostic>,
}
