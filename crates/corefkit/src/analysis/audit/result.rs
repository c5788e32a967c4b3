//! What an audit gives.

use serde::Serialize;

use super::damage::Damage;
use crate::measure::{Measure, Scores, as_map};
use crate::{Counts, Diagnostic};

/// What the measures make of one key. It serialises to the JSON of `corefkit audit`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The version and settings, to quote in a paper.
    pub signature: String,
    /// What was scored of the key.
    pub key: Counts,
    /// The scores of the perfect response and of the crude ones.
    #[serde(serialize_with = "as_map")]
    pub responses: Vec<(&'static str, Scores)>,
    /// What each measure does.
    #[serde(serialize_with = "as_map")]
    pub measures: Vec<(Measure, Behaviour)>,
    /// What was repaired or is doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// A measure's F1 or value over the responses that were tried.
#[derive(Clone, Debug, Serialize)]
pub struct Behaviour {
    /// That of the perfect response.
    pub top: Option<f64>,
    /// Whether no other response reaches it.
    pub only_perfect_at_top: bool,
    /// The lowest.
    pub floor: Option<f64>,
    /// The kinds of damage under which it rises at some step. It is monotonic if there are none.
    pub rises_under: Vec<Damage>,
    /// The measures that it is never below, and sometimes above.
    pub more_indulgent_than: Vec<Measure>,
    /// Its course under each kind of damage, starting with none.
    #[serde(serialize_with = "as_map")]
    pub curves: Vec<(Damage, Vec<Option<f64>>)>,
}
