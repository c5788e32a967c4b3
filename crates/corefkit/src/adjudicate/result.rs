//! What adjudication gives.

use serde::Serialize;

use super::causes::CausesBy;
use super::decisions::{Cause, Decision};
use super::item::{Item, Status};
use super::ledger::Breach;
use crate::align::Quote;
use crate::measure::as_map;
use crate::model::{EntityId, Extent};
use crate::{Diagnostic, Document};

/// Some mentions that the gold joins to an entity, although every annotator who has both keeps them apart.
#[derive(Clone, Debug, Serialize)]
pub struct Novel {
    /// The document's name.
    pub document: String,
    /// The first of them.
    pub mention: Quote,
    /// Their number.
    pub mentions: usize,
    /// A mention of the entity.
    pub joined_to: Quote,
}

/// One annotator's work on a document, in the nodes of the gold.
#[derive(Clone, Debug)]
pub struct PlacedAnnotation {
    /// Their name.
    pub annotator: String,
    /// Each of their mentions whose words the gold has, with its entity unless it does not refer.
    pub mentions: Vec<(Extent, Option<EntityId>)>,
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
    /// What its annotators call it. A decision is about it if it has any of these names.
    pub names: Vec<String>,
    /// Those that it was made under, brought up to date with its text.
    pub decisions: Vec<Decision>,
    /// For each of them, why it does not hold.
    pub(super) breaches: Vec<Option<Breach>>,
    /// All but the moot ones.
    pub items: Vec<Item>,
    /// The number of those.
    pub moot_items: usize,
    /// The joins that no annotator made.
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
    /// The number of items in each state.
    #[serde(serialize_with = "as_map")]
    pub counts: Vec<(Status, usize)>,
    /// The number of items with each cause.
    #[serde(serialize_with = "as_map")]
    pub causes: Vec<(Cause, usize)>,
    /// The same by test, class and number.
    pub causes_by: CausesBy,
    /// What is still open: first what was reopened, then the costliest.
    pub open: Vec<Item>,
    /// What the guidelines settled.
    pub ruled: Vec<Item>,
    /// The joins that no annotator made.
    pub novel_entities: Vec<Novel>,
    /// The decisions file that was applied, if any.
    pub decisions: Option<String>,
    /// The sheet of open items that was written, if any.
    pub items: Option<String>,
    /// What was repaired or is doubtful.
    pub warnings: Vec<Diagnostic>,
}
