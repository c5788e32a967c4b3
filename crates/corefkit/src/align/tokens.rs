//! Puts several annotations of one document into one set of coordinates.
//!
//! Usually all have the same words and empty nodes, and then their own nodes are the shared ones. If not, a [`Grid`]
//! makes room for the nodes of all.

use super::grid::{Grid, have_same_empty_nodes};
use super::lengths::{check_ending, outside_mentions};
use super::names::align_by_name;
use super::side::Side;
use super::tokenisations::Tokenisations;
use crate::model::{Document, TextKind};
use crate::{Log, Result};

/// Places annotations of one document, so that the same words have the same shared nodes in all of them.
///
/// Tokens pair by position where that is safe, and otherwise by their text. It is an error if the
/// documents turn out to be different texts.
pub fn align_tokens<'a>(documents: &[&'a Document], log: &mut Log) -> Result<Vec<Side<'a>>> {
    for document in documents {
        check_ending(document, documents, log)?;
    }
    if documents.iter().all(|document| has_names(document) || is_blank(document)) {
        return Ok(align_by_name(documents));
    }
    let reference = choose_reference(documents);
    let tokenisations = Tokenisations::find(documents, reference, log);
    let needs_grid = documents.iter().any(|document| has_names(document))
        || tokenisations.examples.len() > 1
        || !have_same_empty_nodes(documents);
    let grid = if needs_grid { Some(Grid::new(&tokenisations, log)?) } else { None };
    let mut sides = Vec::new();
    for &tokenised in &tokenisations.documents {
        let outside = outside_mentions(tokenised.document, reference, log)?;
        let map = match &grid {
            Some(grid) => Some(grid.node_map(tokenised, reference)?),
            None => None,
        };
        sides.push(Side::new(tokenised.document, map, outside));
    }
    Ok(sides)
}

/// Whether its mentions have names instead of positions.
fn has_names(document: &Document) -> bool {
    document.text().kind() == TextKind::Names
}

fn is_blank(document: &Document) -> bool {
    document.text().node_count() == 0 && document.mentions().is_empty()
}

/// The first of the documents that say most about the text. Those without words are taken to count its words.
fn choose_reference<'a>(documents: &[&'a Document]) -> &'a Document {
    [TextKind::Words, TextKind::Unspelled, TextKind::Absent]
        .into_iter()
        .find_map(|kind| documents.iter().find(|document| document.text().kind() == kind))
        .expect("some document has positions and not names")
}
