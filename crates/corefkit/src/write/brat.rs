//! Pending.

use super::losses::Losses;
use crate::model::Document;

/// The document's files, each with its extension.
pub(super) fn write(_document: &Document, _losses: &mut Losses) -> Vec<(&'static str, String)> {
    Vec::new()
}

/// The files that configure brat for the corpus, each with its name.
pub(super) fn configuration(_corpus: &crate::Corpus) -> Vec<(String, String)> {
    Vec::new()
}
