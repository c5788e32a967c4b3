//! What a comparison gives. Pairs of values are the first system's, then the second's.

use serde::Serialize;

use crate::align::Quote;
use crate::measure::{Measure, Score, as_map};
use crate::{Counts, Diagnostic, DocumentScores, Grouped};

/// Several systems on one key. It serialises to the JSON of `corefkit compare`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The version and settings, to quote in a paper.
    pub signature: String,
    /// The measure that ranks the systems: the CoNLL score, or else the first that judges links.
    pub headline: Measure,
    /// What was scored of the key, beside the first system.
    pub key: Counts,
    /// How the intervals and p-values were made, or why there are none.
    pub resampling: Resampling,
    /// In the order given.
    pub systems: Vec<System>,
    /// Each pair of systems: (1, 2), (1, 3), … (2, 3), …
    pub comparisons: Vec<Pair>,
    /// What was repaired or is doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// How the intervals and p-values were made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Resampling {
    /// The documents were resampled.
    Done {
        /// The number of bootstrap resamples.
        resamples: usize,
        /// The number of ways in which each test swaps documents.
        swaps: usize,
        /// Whether those are all the ways.
        exact: bool,
    },
    /// There are no intervals and no p-values.
    Impossible {
        /// Why not.
        reason: String,
    },
}

/// One system's scores.
#[derive(Clone, Debug, Serialize)]
pub struct System {
    /// What it is called.
    pub name: String,
    /// Its scores over all documents.
    #[serde(serialize_with = "as_map")]
    pub metrics: Vec<(Measure, Estimate)>,
    /// What was scored of its response.
    pub response: Counts,
    /// Each group's scores, if they were asked for.
    #[serde(flatten)]
    pub groups: Option<Grouped>,
    /// Each document's scores, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub documents: Option<Vec<DocumentScores>>,
}

/// A score, and how far it depends on the choice of documents.
#[derive(Clone, Debug, Serialize)]
pub struct Estimate {
    /// As `score` gives it.
    #[serde(flatten)]
    pub score: Score,
    /// The 95% percentile bootstrap interval of its F1 or value.
    pub interval: Option<[f64; 2]>,
}

/// Two systems side by side.
#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    /// Their names.
    pub systems: [String; 2],
    /// Their positions among the systems.
    #[serde(skip)]
    pub positions: [usize; 2],
    /// The difference on each measure.
    #[serde(serialize_with = "as_map")]
    pub metrics: Vec<(Measure, Difference)>,
    /// Whether the measures put them in the same order.
    pub concurrence: Concurrence,
    /// The mentions that one gets right and the other wrong.
    #[serde(rename = "acts")]
    pub contrast: Contrast,
}

/// The difference between two systems on one measure.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Difference {
    /// The first system's F1 or value, less the second's. None if either is undefined.
    pub difference: Option<f64>,
    /// Its 95% percentile bootstrap interval.
    pub interval: Option<[f64; 2]>,
    /// From the two-sided paired randomisation test.
    pub p: Option<f64>,
    /// With more than two systems, `p` after Holm's correction over the pairs.
    pub p_holm: Option<f64>,
}

/// Which of two systems the measures prefer.
#[derive(Clone, Debug, Serialize)]
pub struct Concurrence {
    /// Whether no measure dissents.
    pub concur: bool,
    /// The system that the headline prefers or, if that ties, the first measure that does not. None if all tie.
    pub ahead: Option<String>,
    /// The measures that prefer that system.
    pub agreeing: Vec<Measure>,
    /// The measures that prefer the other.
    pub dissenting: Vec<Measure>,
    /// The measures that prefer neither.
    pub tied: Vec<Measure>,
}

/// The referring acts on which two systems differ. An act is wrong if it is an r-error or a p-error.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Contrast {
    /// For each system, how many it gets right and the other wrong.
    pub only_right: [usize; 2],
    /// How many both get wrong.
    pub both_wrong: usize,
    /// The first [`LISTED`](super::LISTED) that only one gets right, of each system in turn.
    pub mentions: Vec<Contested>,
}

/// A mention that one system gets right and the other wrong.
#[derive(Clone, Debug, Serialize)]
pub struct Contested {
    /// The key's name for its document.
    pub document: String,
    /// The mention in context.
    pub mention: Quote,
    /// The system that gets it right.
    pub right: String,
    /// What the key makes of it.
    pub key: Treatment,
    /// What each system makes of it.
    pub systems: [Treatment; 2],
}

/// What an annotation makes of a mention.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "antecedent", rename_all = "snake_case")]
pub enum Treatment {
    /// It does not have the mention.
    Absent,
    /// The mention is the first of its entity.
    First,
    /// It links the mention to this earlier one.
    Linked(Quote),
}
