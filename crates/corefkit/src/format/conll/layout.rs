//! Tells from the widths of a file's lines which of them end in the column of brackets.
//!
//! ```text
//! 0  Ann   (PERSON)  (1)
//! 1  left  *
//! 2  Rome  (GPE)
//! ```
//!
//! The widest line ends in that column. The other two leave it out, so `*` and `(GPE)` are not taken for brackets.

use super::columns::are_brackets;
use crate::Format;
use crate::format::original;
use crate::format::row::{Row, Rows};
use crate::model::{NodeId, Original};

/// A line that may hold brackets.
pub(super) struct MarkedLine<'a> {
    pub node: NodeId,
    /// The cell that would hold them: the last that is filled, unless the user names a column.
    pub cell: &'a str,
    /// The number of cells up to the last that is filled.
    pub width: u32,
    /// The number of empty cells after those.
    pub padding: u32,
}

/// Where the lines of a document or a file end.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The most cells that a line fills: the last of them is the column of brackets.
    width: u32,
    /// The number of empty cells that every line ends with.
    pub padding: u32,
    /// The most cells that a line fills whose last one is `-` or `_`.
    placeholder_width: u32,
}

impl Layout {
    /// That of no lines. Merging with it changes nothing.
    pub const EMPTY: Self = Self { width: 0, padding: u32::MAX, placeholder_width: 0 };

    /// Takes in a `row` that fills `width` cells.
    #[inline(always)]
    pub fn add(&mut self, row: &Row, width: u32) {
        let placeholder_width = if row.ends_in_placeholder() { width } else { 0 };
        *self = self.merge(Self { width, padding: row.padding, placeholder_width });
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            width: self.width.max(other.width),
            padding: self.padding.min(other.padding),
            placeholder_width: self.placeholder_width.max(other.placeholder_width),
        }
    }

    /// Whether the column of brackets has `-` for no mention. Such a file does not also leave the cell empty or out.
    fn writes_placeholders(self) -> bool {
        self.placeholder_width == self.width
    }

    /// Whether a line's last filled cell is in the column of brackets.
    pub fn ends_in_brackets(self, line: &MarkedLine) -> bool {
        if line.width == self.width {
            return true;
        }
        // Sentences differ in width where there is a column for each predicate. A line of a narrow sentence does not
        // make up the difference with empty cells.
        let is_narrow = line.width + line.padding - self.padding < self.width;
        match (self.writes_placeholders(), is_narrow) {
            (true, true) => true,
            (false, false) => false,
            // The two signs disagree, so the look of the cell decides.
            (true, false) | (false, true) => are_brackets(line.cell),
        }
    }

    /// The `rows` of a document without the column of brackets. `marked` are those that have brackets in it.
    pub fn without_brackets(self, rows: Rows, marked: &[MarkedLine], node_lines: &[u32]) -> Original {
        original::cut(Format::Conll, rows, node_lines, |row, node, piece| match node {
            Some(node) => self.keep_token(row, node, marked, piece),
            None => original::keep_line(row, piece),
        })
    }

    /// Appends the line of `node`, up to where its brackets belong.
    fn keep_token(self, row: &Row, node: NodeId, marked: &[MarkedLine], piece: &mut String) {
        let text = row.text();
        let has_placeholder = row.ends_in_placeholder() && self.writes_placeholders();
        if has_placeholder || marked.binary_search_by_key(&node, |line| line.node).is_ok() {
            piece.push_str(&text[..text.len() - row.last().len()]);
        } else {
            piece.push_str(text);
            piece.push(if text.contains('\t') { '\t' } else { ' ' });
        }
    }
}
