//! The lines of a format with columns.
//!
//! Readers want only a few cells of each line, so a line is not split. Its dividers are found all at once, as the bits
//! of a mask (see [`Window`]), and a cell is cut out when it is asked for:
//!
//! ```text
//! line      1 ⇥ c a t ⇥ ( 7 )
//! dividers  0 1 0 0 0 1 0 0 0     the lowest bit is on the left
//! ```
//!
//! The number of set bits tells the width. `trailing_zeros` finds the next divider, and `bits & (bits - 1)` clears it.
//!
//! This runs for every line of a file. `#[inline(always)]` lets a row stay in registers, and lets each reader's loop
//! drop the work that it does not need.

use super::window::Window;
use crate::source::Source;

/// The bytes that are searched at once: one for each bit of a mask.
const WINDOW: usize = 64;

/// The first byte of a byte-order mark in UTF-8.
const BYTE_ORDER_MARK_START: u8 = 0xef;

/// The rows of `part`, a slice of `source` that begins on line `first_line`.
pub(super) fn rows<'a>(source: &Source, part: &'a str, first_line: u32) -> Rows<'a> {
    Rows { rest: part, line: first_line, newline: source.newline() }
}

#[derive(Clone)]
pub(super) struct Rows<'a> {
    rest: &'a str,
    line: u32,
    newline: u8,
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Row<'a>> {
        let onwards = self.rest;
        if onwards.is_empty() {
            return None;
        }
        let line = self.line;
        let length = first_line_length(onwards, self.newline);
        // The last line may have no line end.
        self.rest = onwards.get(length + 1..).unwrap_or("");
        self.line += 1;
        Some(Row::new(onwards, length, line))
    }
}

/// The bytes of `text` before its first `newline`, or all of them.
#[inline(always)]
fn first_line_length(text: &str, newline: u8) -> usize {
    let mut length = 0;
    while length < text.len() {
        // Two windows at a time, since lines are often about as long as one.
        let near = u128::from(bits_of(newline, text, length));
        let far = u128::from(bits_of(newline, text, length + WINDOW));
        let line_ends = (far << WINDOW) | near;
        // Without a line end, this passes over both windows.
        length += line_ends.trailing_zeros() as usize;
        if line_ends != 0 {
            break;
        }
    }
    length.min(text.len())
}

/// Bit i says whether `text` has `byte` at `offset + i`.
#[inline(always)]
fn bits_of(byte: u8, text: &str, offset: usize) -> u64 {
    Window::<{ WINDOW / 16 }>::at(text, offset).equal(byte)
}

/// A line's cells, divided by tabs or, if no tab divides it, by runs of spaces. Columns are counted from 0.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// The text from the line's start onwards, with the later lines, so that a window seldom has to be padded.
    onwards: &'a str,
    /// The bytes up to the end of the last cell that is not empty.
    length: usize,
    /// The dividers in the first window.
    first_dividers: u64,
    is_tabbed: bool,
    /// The line's number in the file.
    pub line: u32,
    /// The number of empty cells at its end.
    pub padding: u32,
}

impl<'a> Row<'a> {
    /// The row in the first `line_length` bytes of `onwards`.
    #[inline(always)]
    fn new(onwards: &'a str, line_length: usize, line: u32) -> Self {
        let mut filled = &onwards.as_bytes()[..line_length];
        let mut padding = 0;
        while let [before @ .., last @ (b' ' | b'\t' | b'\r')] = filled {
            padding += u32::from(*last == b'\t');
            filled = before;
        }
        let mut row = Row { onwards, length: filled.len(), first_dividers: 0, is_tabbed: true, line, padding };
        row.first_dividers = row.dividers_at(0);
        // The line is only searched for a tab if its first window has none.
        if row.first_dividers == 0 && !filled.contains(&b'\t') {
            let indent = filled.len() - filled.trim_ascii_start().len();
            row.onwards = &onwards[indent..];
            row.length -= indent;
            row.is_tabbed = false;
            row.first_dividers = row.dividers_at(0);
        }
        row
    }

    /// A bit for each byte of the window at `offset` that a cell follows: a tab, or the last space of a run.
    #[inline(always)]
    fn dividers_at(&self, offset: usize) -> u64 {
        let dividers = if self.is_tabbed {
            bits_of(b'\t', self.onwards, offset)
        } else {
            bits_of(b' ', self.onwards, offset) & !bits_of(b' ', self.onwards, offset + 1)
        };
        // The window may reach into later lines. A `u64` could not be shifted by a whole window.
        let bytes_of_row = (self.length - offset).min(WINDOW);
        let inside_row = ((1u128 << bytes_of_row) - 1) as u64;
        dividers & inside_row
    }

    /// The line, without white space at its end.
    #[inline(always)]
    pub fn text(&self) -> &'a str {
        &self.onwards[..self.length]
    }

    #[inline(always)]
    pub fn is_blank(&self) -> bool {
        self.length == 0
    }

    /// The number of cells up to the last that is not empty.
    #[inline(always)]
    pub fn width(&self) -> u32 {
        let mut width = self.first_dividers.count_ones() + u32::from(!self.is_blank());
        for window in 1..self.length.div_ceil(WINDOW) {
            width += self.dividers_at(window * WINDOW).count_ones();
        }
        width
    }

    /// The number of cells, with the empty ones at the end.
    #[inline(always)]
    pub fn padded_width(&self) -> u32 {
        self.width() + self.padding
    }

    /// The cells from `column` on, up to the last that is not empty.
    #[inline(always)]
    pub fn cells_from(&self, column: u32) -> Cells<'a> {
        let mut dividers = Dividers { row: *self, offset: 0, bits: self.first_dividers };
        let mut start = Some(0);
        for _ in 0..column {
            start = dividers.next().map(|divider| divider + 1);
        }
        Cells { text: self.text(), dividers, start }
    }

    /// The cell in `column`; empty if the row is shorter.
    #[inline(always)]
    pub fn cell(&self, column: u32) -> &'a str {
        // Mostly a divider in the first window ends the cell. This loop finds that without a branch for each column.
        let mut start = 0;
        let mut dividers = self.first_dividers;
        for _ in 0..column {
            start = dividers.trailing_zeros() as usize + 1;
            dividers &= dividers.wrapping_sub(1);
        }
        if dividers == 0 {
            return self.cells_from(column).next().unwrap_or("");
        }
        let end = dividers.trailing_zeros() as usize;
        self.onwards[start..end].trim_ascii()
    }

    /// The last cell that is not empty.
    #[inline(always)]
    pub fn last(&self) -> &'a str {
        let divider = if self.is_tabbed { b'\t' } else { b' ' };
        let start = match memchr::memrchr(divider, self.text().as_bytes()) {
            Some(offset) => offset + 1,
            None => 0,
        };
        self.text()[start..].trim_ascii_start()
    }

    /// Whether the last cell is `-` or `_`, which is quicker to tell than what it is.
    #[inline(always)]
    pub fn ends_in_placeholder(&self) -> bool {
        matches!(self.text().as_bytes(), [.., b'\t' | b' ', b'-' | b'_'])
    }

    /// What follows the `#` of a comment line. Joining files leaves a byte-order mark before it.
    #[inline(always)]
    pub fn comment(&self) -> Option<&'a str> {
        // The first byte rules out nearly all lines.
        if !matches!(self.onwards.as_bytes(), [b'#' | b'\t' | b' ' | BYTE_ORDER_MARK_START, ..]) {
            return None;
        }
        let comment = self.text().trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix('#')?;
        Some(comment.trim_start())
    }

    /// What follows `keyword` on a comment line that begins with it.
    #[inline]
    pub fn directive(&self, keyword: &str) -> Option<&'a str> {
        self.comment()?.strip_prefix(keyword).map(str::trim)
    }

    /// Whether the line is neither blank nor a comment.
    pub fn is_token(&self) -> bool {
        !self.is_blank() && self.comment().is_none()
    }
}

/// The cells of a row, without the spaces around them.
pub(super) struct Cells<'a> {
    text: &'a str,
    dividers: Dividers<'a>,
    /// Where the next cell begins, if there is one.
    start: Option<usize>,
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let start = self.start?;
        let divider = self.dividers.next();
        self.start = divider.map(|divider| divider + 1);
        let end = divider.unwrap_or(self.text.len());
        Some(self.text[start..end].trim_ascii())
    }
}

/// The offsets of a row's dividers.
struct Dividers<'a> {
    row: Row<'a>,
    /// Where the present window begins.
    offset: usize,
    /// Its dividers that are still to come.
    bits: u64,
}

impl Iterator for Dividers<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.offset += WINDOW;
            if self.offset >= self.row.length {
                return None;
            }
            self.bits = self.row.dividers_at(self.offset);
        }
        let divider = self.offset + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(divider)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn rows_equal_plain_splitting(text in "((é|ab| |\t|-|0123456789){0,60}\r?\n){1,4}a?") {
            let source = Source::decode("a".into(), text.as_bytes(), encoding_rs::UTF_8).unwrap();
            prop_assert_eq!(rows(&source, &text, 1).count(), text.lines().count());
            for (row, line) in rows(&source, &text, 1).zip(text.lines()) {
                let filled = line.trim_end();
                let cells: Vec<&str> = if filled.contains('\t') {
                    filled.split('\t').map(str::trim).collect()
                } else {
                    filled.split_whitespace().collect()
                };
                prop_assert_eq!(row.width() as usize, cells.len());
                prop_assert_eq!(row.padding as usize, line[filled.len()..].matches('\t').count());
                prop_assert_eq!(row.last(), cells.last().copied().unwrap_or(""));
                for column in 0..=cells.len() {
                    prop_assert_eq!(row.cell(column as u32), cells.get(column).copied().unwrap_or(""));
                }
            }
        }
    }
}
