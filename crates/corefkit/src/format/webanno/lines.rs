//! The lines of a TSV file, and their fields.

use crate::source::Source;

/// A row's address, offsets and word come before the layers.
pub(super) const LEADING_COLUMNS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
}

/// The lines that are not blank. The text's own carriage returns are escaped, so any ends a line.
pub(super) fn lines<'a>(source: &'a Source) -> impl Iterator<Item = Line<'a>> {
    let numbered = (1..).zip(source.lines(source.text()));
    numbered
        .flat_map(|(number, line)| line.split('\r').map(move |text| Line { number, text: text.trim_ascii() }))
        .filter(|line| !line.text.is_empty())
}

impl<'a> Line<'a> {
    /// Whether it is a row, and not a line of the header or a comment.
    pub fn is_row(self) -> bool {
        !self.text.starts_with('#')
    }

    /// Replaces `fields` by this line's. Cells are short, so a plain loop beats a search for each tab.
    pub fn split_into(self, fields: &mut Vec<&'a str>) {
        fields.clear();
        let mut start = 0;
        for (offset, byte) in self.text.bytes().enumerate() {
            if byte == b'\t' {
                fields.push(self.text[start..offset].trim_ascii());
                start = offset + 1;
            }
        }
        fields.push(self.text[start..].trim_ascii());
    }
}
