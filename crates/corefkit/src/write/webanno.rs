//! Pending.

use super::losses::Losses;
use crate::model::Document;

/// The document's files, each with its extension.
pub(super) fn write(_document: &Document, _losses: &mut Losses) -> Vec<(&'static str, String)> {
    Vec::new()
}
