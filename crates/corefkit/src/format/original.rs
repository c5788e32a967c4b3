//! Keeps a document's lines without their entities, so that a writer can put other entities in their place.
//!
//! The text is cut where each node's entities stood. The lines `Ann⇥(1)` and `ran⇥-` become the three pieces `Ann⇥`,
//! `↵ran⇥` and `↵`.

use super::row::Row;
use crate::model::{NodeId, Original};
use crate::{Choice, Format, Id};

/// `node_lines` has the line of each node. `keep` appends what stays of a row, given its node if it has one.
pub(super) fn cut<'a>(
    format: Format,
    rows: impl Iterator<Item = Row<'a>>,
    node_lines: &[u32],
    mut keep: impl FnMut(&Row<'a>, Option<NodeId>, &mut String),
) -> Original {
    let mut pieces = Vec::with_capacity(node_lines.len() + 1);
    let mut piece = String::new();
    for row in rows {
        // Each node so far has ended one piece.
        let next_node = NodeId::from_index(pieces.len());
        if node_lines.get(next_node.index()) == Some(&row.line) {
            keep(&row, Some(next_node), &mut piece);
            pieces.push(piece);
            piece = "\n".into();
        } else {
            keep(&row, None, &mut piece);
        }
    }
    pieces.push(piece);
    Original { format: format.name().into(), pieces, ..Original::default() }
}

/// Appends a line that has no node.
pub(super) fn keep_line(row: &Row, piece: &mut String) {
    piece.push_str(row.text().trim_start_matches('\u{feff}'));
    piece.push('\n');
}
