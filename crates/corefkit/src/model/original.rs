//! The lines that a document was read from, so that a writer can keep what it does not understand.

use serde::{Deserialize, Serialize};

/// A document's lines in a format with columns, without its entities.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Original {
    /// The name of the format.
    pub format: String,
    /// The text before the entities of each node, and the text after the last.
    pub pieces: Vec<String>,
    /// In CoNLL-U, the fields that `global.Entity` declared.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<String>,
}
