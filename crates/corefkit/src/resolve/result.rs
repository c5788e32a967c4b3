//! What resolving gives.

use serde::Serialize;

use super::method::Rule;
use crate::Diagnostic;
use crate::measure::as_map;

/// What was resolved. It serialises to the JSON of `corefkit resolve`.
#[derive(Clone, Debug, Serialize)]
pub struct Resolution {
    /// The version and the method.
    pub signature: String,
    /// The file or folder.
    pub output: String,
    /// The number of mentions.
    pub mentions: usize,
    /// The number of entities.
    pub entities: usize,
    /// The number of links that each rule made, if it made any.
    #[serde(serialize_with = "as_map")]
    pub rules: Vec<(Rule, usize)>,
    /// What was repaired, and what the format cannot hold.
    pub warnings: Vec<Diagnostic>,
}
