//! A table that is about to be written.

use std::borrow::Cow;
use std::ops::Range;

use corefkit_report::printable;

/// Excel's limit for a cell, in UTF-16 units.
const LONGEST_TEXT: usize = 32_767;

pub(in crate::sheet) struct Layout {
    /// The rows above the header.
    pub heading: Vec<Vec<Cell>>,
    pub columns: Vec<Column>,
    /// Each has a cell for every column.
    pub rows: Vec<Vec<Cell>>,
}

pub(in crate::sheet) struct Column {
    pub title: String,
    /// In characters. A column that only informs is narrower if its cells are.
    pub width: u8,
    pub purpose: Purpose,
}

/// What a column is for, which decides how it looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sheet) enum Purpose {
    /// A person writes in it.
    Filling,
    /// A person reads it.
    Informing,
    /// Only the next run reads it.
    Hidden,
    /// A person added it.
    Added,
}

#[derive(Clone, Default)]
pub(in crate::sheet) struct Cell {
    /// It has no control characters but line feeds.
    text: String,
    /// The bytes of the text that are bold.
    bold: Option<Range<usize>>,
    /// What a drop-down list offers.
    pub(super) options: Vec<String>,
    /// Whether it is written as a number, if it reads as one.
    may_be_number: bool,
    /// Whether there is nothing to fill in, although its column is for that.
    pub(super) is_unused: bool,
}

impl Cell {
    pub fn new(text: &str) -> Self {
        Self { text: printable_lines(text), ..Self::default() }
    }

    /// It is a number if that changes nothing: `7` is one, but `007` is not.
    pub fn number_or_text(text: &str) -> Self {
        Self { may_be_number: true, ..Self::new(text) }
    }

    pub fn with_bold(before: &str, bold: &str, after: &str) -> Self {
        let mut text = printable_lines(before);
        let start = text.len();
        text.push_str(&printable_lines(bold));
        let end = text.len();
        text.push_str(&printable_lines(after));
        Self { text, bold: Some(start..end), ..Self::default() }
    }

    pub fn unused() -> Self {
        Self { is_unused: true, ..Self::default() }
    }

    pub fn offering(self, options: impl Iterator<Item = String>) -> Self {
        Self { options: options.collect(), ..self }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text before the bold part, that part, and the text after it.
    pub(super) fn split_at_bold(&self) -> Option<[&str; 3]> {
        let Range { start, end } = self.bold.clone()?;
        Some([&self.text[..start], &self.text[start..end], &self.text[end..]])
    }

    pub(super) fn number(&self) -> Option<f64> {
        // A spreadsheet keeps no more digits than this.
        const MOST_DIGITS: usize = 15;

        if !self.may_be_number || self.text.len() > MOST_DIGITS {
            return None;
        }
        let number: f64 = self.text.parse().ok()?;
        (number.is_finite() && number.to_string() == self.text).then_some(number)
    }
}

/// `text`, or its start if it is too long for a cell of a spreadsheet.
pub(in crate::sheet) fn fit_to_cell(text: &str) -> Cow<'_, str> {
    if text.len() <= LONGEST_TEXT || text.encode_utf16().count() <= LONGEST_TEXT {
        return text.into();
    }
    let mut start = String::new();
    let mut length = 0;
    for character in text.chars() {
        length += character.len_utf16();
        if length >= LONGEST_TEXT {
            break;
        }
        start.push(character);
    }
    start.push('…');
    start.into()
}

fn printable_lines(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    // XML allows these two nowhere.
    lines.join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
