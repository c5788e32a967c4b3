//! What resolving gives.

use serde::Serialize;

use crate::Diagnostic;
use crate::measure::as_map;
use crate::rules::Rule;

/// What was resolved. It serialises to the JSON of `corefkit resolve`.
#[derive(Clone, Debug, Serialize)]
pub struct Resolution {
    /// The version and the method.
    pub signature: String,
    /// The file or folder.
    pub output: String,
    /// The number of mentions.
    pub mentions: usize,
    /// Those of them that the format cannot hold. In JSON, the warning counts them.
    #[serde(skip)]
    pub mentions_left_out: usize,
    /// The number of entities.
    pub entities: usize,
    /// The number of links that each rule made, if it made any.
    #[serde(serialize_with = "as_map")]
    pub rules: Vec<(Rule, usize)>,
    /// What was repaired, and what the format cannot hold.
    pub warnings: Vec<Diagnostic>,
}
