//! What converting gives.

use serde::Serialize;

use super::output::OutputFormat;
use crate::Diagnostic;

/// What was written. It serialises to the JSON of `corefkit convert`.
#[derive(Clone, Debug, Serialize)]
pub struct Conversion {
    /// The version.
    pub signature: String,
    /// The file or folder.
    pub output: String,
    /// Its format.
    pub format: OutputFormat,
    /// The number of documents.
    pub documents: usize,
    /// The number of mentions that were read.
    pub mentions: usize,
    /// Those of them that the format cannot hold. In JSON, the warning counts them.
    #[serde(skip)]
    pub mentions_left_out: usize,
    /// What was repaired, and what the format cannot hold.
    pub warnings: Vec<Diagnostic>,
}
