//! What scoring gives.

use serde::{Deserialize, Serialize};

use crate::Diagnostic;
use crate::align::Partition;
use crate::measure::Scores;

/// Every measure of one response. It serialises to the JSON of `corefkit score`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scoring {
    /// The version and settings, to quote in a paper.
    pub signature: String,
    /// The scores over all documents.
    pub metrics: Scores,
    /// What was scored of the key.
    pub key: Counts,
    /// What was scored of the response.
    pub response: Counts,
    /// If only the response has singletons, the CoNLL score without them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conll_without_singletons: Option<f64>,
    /// Whether the key is CoNLL-U, and no preset was chosen.
    #[serde(skip)]
    pub suggests_preset: bool,
    /// Each document's own scores, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub documents: Option<Vec<DocumentScores>>,
    /// The broken items that repairing dropped.
    pub dropped: usize,
    /// What was repaired or is doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// The scores of one document.
#[derive(Clone, Debug, Serialize)]
pub struct DocumentScores {
    /// The key's name for it.
    pub name: String,
    /// The number of its key mentions.
    pub mentions: usize,
    /// Its scores.
    pub metrics: Scores,
}

/// What was scored of one side.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    /// The system or annotator.
    pub name: String,
    /// The number of documents.
    pub documents: usize,
    /// The number of mentions.
    pub mentions: usize,
    /// The number of entities.
    pub entities: usize,
    /// The number of entities with one mention.
    pub singletons: usize,
}

impl Counts {
    pub(super) fn of_partition(partition: &Partition) -> Self {
        Self {
            mentions: partition.mentions.len(),
            entities: partition.sizes.len(),
            singletons: partition.singletons(),
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.documents += other.documents;
        self.mentions += other.mentions;
        self.entities += other.entities;
        self.singletons += other.singletons;
    }
}
