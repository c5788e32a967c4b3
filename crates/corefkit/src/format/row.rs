//! One line of a format with columns.

use memchr::{memchr_iter, memrchr};

/// A line's cells, divided by tabs or, if no tab divides it, by runs of spaces.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// Up to the end of the last cell that is not empty.
    text: &'a str,
    tabbed: bool,
    /// The number of cells up to the last that is not empty.
    pub width: usize,
    /// The number of empty cells after those.
    pub padding: usize,
}

impl<'a> Row<'a> {
    /// Nothing for a blank line.
    #[inline]
    pub fn new(line: &'a str) -> Option<Self> {
        let text = line.trim_ascii_end();
        if text.is_empty() {
            return None;
        }
        let padding = line[text.len()..].bytes().filter(|&byte| byte == b'\t').count();
        Some(match memchr_iter(b'\t', text.as_bytes()).count() {
            0 => Self { text, tabbed: false, width: count_spaced(text), padding },
            tabs => Self { text, tabbed: true, width: tabs + 1, padding },
        })
    }

    /// The cell in `column`, counted from 0; empty if the row is shorter.
    #[inline]
    pub fn cell(self, column: usize) -> &'a str {
        if !self.tabbed {
            return self.text.split_ascii_whitespace().nth(column).unwrap_or_default();
        }
        let mut tabs = memchr_iter(b'\t', self.text.as_bytes());
        let start = if column == 0 { Some(0) } else { tabs.nth(column - 1).map(|tab| tab + 1) };
        start.map_or("", |start| self.text[start..tabs.next().unwrap_or(self.text.len())].trim_ascii())
    }

    /// The last cell that is not empty.
    #[inline]
    pub fn last(self) -> &'a str {
        let divider = if self.tabbed { b'\t' } else { b' ' };
        self.text[memrchr(divider, self.text.as_bytes()).map_or(0, |at| at + 1)..].trim_ascii_start()
    }
}

/// Counts the starts of cells, in a form that the compiler vectorises.
fn count_spaced(text: &str) -> usize {
    let bytes = text.as_bytes();
    let starts = bytes.iter().zip(&bytes[1..]).map(|(&before, &byte)| u32::from((before == b' ') & (byte != b' ')));
    starts.sum::<u32>() as usize + usize::from(bytes[0] != b' ')
}
