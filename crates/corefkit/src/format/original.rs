//! Cuts a document's lines at the places of its entities.

use super::Format;
use super::row::Row;
use crate::Choice;
use crate::model::{NodeId, Original};

/// `lines` has the line of each node. `keep` appends what stays of a line, given its node if it has one.
pub(super) fn cut<'a>(
    format: Format,
    rows: impl Iterator<Item = Row<'a>>,
    lines: &[u32],
    mut keep: impl FnMut(&Row<'a>, Option<NodeId>, &mut String),
) -> Original {
    let (mut pieces, mut piece) = (Vec::with_capacity(lines.len() + 1), String::new());
    for row in rows {
        let node = (lines.get(pieces.len()) == Some(&row.line)).then_some(pieces.len() as NodeId);
        keep(&row, node, &mut piece);
        if node.is_some() {
            pieces.push(std::mem::replace(&mut piece, "\n".into()));
        }
    }
    pieces.push(piece);
    Original { format: format.name().into(), pieces, fields: Vec::new() }
}

/// Appends a line that has no node.
pub(super) fn keep_line(row: &Row, piece: &mut String) {
    piece.extend([row.text().trim_start_matches('\u{feff}'), "\n"]);
}
