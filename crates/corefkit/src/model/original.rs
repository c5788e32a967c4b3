//! The lines that a document was read from, so that a writer can keep what it does not understand.

use serde::{Deserialize, Serialize};

use super::Column;
use crate::format::notation::is_declaration;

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
    /// In CoNLL-U, the whole last cell of each node that had entities or links, so that their spelling can be kept.
    /// As long as it is there, `pieces` also has the comments `global.Entity`.
    ///
    /// It is never stored, since it would put the source's entities into a file that has others.
    #[serde(skip)]
    pub(crate) entity_cells: Option<Column>,
}

impl Original {
    /// Forgets how the source wrote its entities, for an annotation that is not an edit of those.
    pub(crate) fn forget_entities(&mut self) {
        if self.entity_cells.take().is_none() {
            return;
        }
        // Only a comment has a `#` at the start of a line, and few pieces have one at all.
        for piece in self.pieces.iter_mut().filter(|piece| piece.contains('#')) {
            if piece.lines().any(is_declaration) {
                *piece = piece.split_inclusive('\n').filter(|line| !is_declaration(line)).collect();
            }
        }
    }
}
