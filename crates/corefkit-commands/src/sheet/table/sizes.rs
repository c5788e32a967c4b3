//! The widths of columns and the heights of rows.
//!
//! Heights are estimated here, because LibreOffice leaves some rows too low for cells that are partly bold.

use super::layout::{Cell, Layout, Purpose};

/// For the button of the filter, and for letters that are wider than digits.
const MARGIN: usize = 4;

const LINE_POINTS: f64 = 15.0;
const PADDING_POINTS: f64 = 4.0;

/// Excel allows a row no more.
const MOST_POINTS: f64 = 409.0;

/// Chinese, Japanese and Korean begin here, and their characters are twice as wide.
const FIRST_WIDE_CHARACTER: char = '\u{2e80}';

/// In characters. A column that only informs is no wider than its title and its cells need.
pub(super) fn column_widths(layout: &Layout) -> Vec<u8> {
    let mut widths = Vec::new();
    for (place, column) in layout.columns.iter().enumerate() {
        let mut width = column.width;
        if column.purpose == Purpose::Informing {
            let longest = layout.rows.iter().map(|row| row[place].text().len()).fold(column.title.len(), usize::max);
            width = width.min(u8::try_from(longest + MARGIN).unwrap_or(u8::MAX));
        }
        widths.push(width);
    }
    widths
}

/// In points.
pub(super) fn row_height(cells: &[Cell], layout: &Layout, widths: &[u8]) -> f64 {
    let mut most_lines = 1;
    for ((cell, column), &width) in cells.iter().zip(&layout.columns).zip(widths) {
        if column.purpose != Purpose::Hidden {
            most_lines = most_lines.max(cell.text().lines().map(|line| wrapped_lines(line, width.into())).sum());
        }
    }
    MOST_POINTS.min(most_lines as f64 * LINE_POINTS + PADDING_POINTS)
}

/// Letters are on average narrower than a column's unit, which makes up for the room that wrapping wastes.
fn wrapped_lines(line: &str, width: usize) -> usize {
    let length: usize = line.chars().map(|character| if character < FIRST_WIDE_CHARACTER { 1 } else { 2 }).sum();
    length.div_ceil(width).max(1)
}
