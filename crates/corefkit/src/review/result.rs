//! What a review gives.

use serde::Serialize;

use crate::align::Quote;
use crate::choice::choice;
use crate::measure::as_map;
use crate::{Diagnostic, Place};

choice! {
    /// A kind of likely slip.
    pub enum FindingKind {
        /// A mention that fits another entity better, or none.
        DoubtfulLink = "doubtful_link",
        /// A mention that is linked to nothing, but fits an entity.
        MissingLink = "missing_link",
        /// The same name or date in two entities.
        SameName = "same_name",
        /// Pronouns of one entity that do not go together.
        ClashingPronouns = "clashing_pronouns",
        /// Words that are not marked here, but are elsewhere.
        Unmarked = "unmarked",
        /// The same words, marked with other boundaries than elsewhere.
        Boundary = "boundary",
    }
}

choice! {
    /// What would fix a slip.
    pub enum Action {
        /// Put the mention into the entity of the target.
        Move = "move",
        /// Put the mention into an entity of its own.
        Detach = "detach",
        /// Join the mention's whole entity with that of the target.
        Merge = "merge",
        /// Mark the words, in the entity of the target, or without a target in a new one.
        Mark = "mark",
        /// Give the mention the nodes of the target.
        Resize = "resize",
    }
}

/// The likely slips in one annotation. It serialises to the JSON of `corefkit review`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The version and the settings.
    pub signature: String,
    /// The number of documents.
    pub documents: usize,
    /// The number of mentions.
    pub mentions: usize,
    /// The number of mentions that were learned from, with those of a training corpus.
    pub learned_from: usize,
    /// The number of findings of each kind.
    #[serde(serialize_with = "as_map")]
    pub kinds: Vec<(FindingKind, usize)>,
    /// The most doubtful first. They go down to a tenth of the mentions, if so many can be doubted.
    pub findings: Vec<Finding>,
    /// What was repaired or left out.
    pub warnings: Vec<Diagnostic>,
}

/// A place that is worth a second look. It is a hint, and may well be right as it is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The name of its document.
    pub document: String,
    /// Its file, and its line if that is known.
    #[serde(flatten)]
    pub place: Place,
    /// What kind of slip it may be.
    pub kind: FindingKind,
    /// From 0 to 1. It orders the findings, and is only a rough guide to how often one is a slip.
    pub doubt: f64,
    /// The mention, or the words that are not marked.
    pub mention: Quote,
    /// Why it is doubted, in plain words.
    pub reason: String,
    /// What to do if it is a slip.
    pub suggestion: Fix,
}

/// A change of the annotation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// What kind of change it is.
    pub action: Action,
    /// The same in plain words.
    pub description: String,
    /// A mention of the entity that is meant, or the mention's new nodes. It is in the same document.
    pub target: Option<Quote>,
}
