//! A table as a spreadsheet saved it.

use corefkit::Place;

/// Tells the row of titles from those above it.
pub(in crate::sheet) type IsHeader = fn(&SavedRow) -> bool;

/// The cells of a file.
#[derive(Default)]
pub(in crate::sheet) struct SavedTable {
    /// Those that hold anything, from the top.
    pub rows: Vec<SavedRow>,
    /// What else a person put into the file, in words, such as "comments".
    pub other_contents: Vec<String>,
}

/// Only cells that hold something are kept, so a stray one far to the right costs nothing.
pub(in crate::sheet) struct SavedRow {
    /// Its line is that of a CSV file, or the number that a spreadsheet shows beside the row.
    pub place: Place,
    /// From the left.
    pub cells: Vec<SavedCell>,
}

pub(in crate::sheet) struct SavedCell {
    /// Counted from 0.
    pub column: usize,
    /// Without spaces around it, and never empty.
    pub text: String,
}

impl SavedRow {
    pub fn new(place: Place) -> Self {
        Self { place, cells: Vec::new() }
    }

    /// Adds a cell to the right of the others, unless it is blank.
    pub fn push(&mut self, column: usize, text: &str) {
        let text = text.trim();
        if !text.is_empty() {
            self.cells.push(SavedCell { column, text: text.replace("\r\n", "\n") });
        }
    }
}
