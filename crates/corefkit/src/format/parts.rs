//! Divides a file with columns at its documents' headers, so that they can be read in parallel.

use memchr::memmem;

use super::row::{Row, Rows, rows};
use crate::source::Source;

/// The lines from one header up to the next. The first part also has what is above its header.
pub(super) struct Part<'a> {
    pub text: &'a str,
    pub first_line: u32,
    pub line_count: u32,
    /// Whether the file has headers. If not, it is one part.
    pub headed: bool,
}

impl<'a> Part<'a> {
    pub fn rows(&self, source: &Source) -> Rows<'a> {
        rows(source, self.text, self.first_line)
    }
}

/// The comment lines that begin with `keyword`: each one's offset, and what follows the keyword.
pub(super) fn directives<'a>(source: &'a Source, keyword: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let text = source.text();
    // Searching for the keyword is much faster than looking at every line.
    let finder = memmem::Finder::new(keyword);
    let mut next_line = 0;
    std::iter::from_fn(move || {
        loop {
            let found = next_line + finder.find(&text.as_bytes()[next_line..])?;
            let line_start = source.line_start(found);
            next_line = source.next_line(found);
            if let Some(row) = rows(source, &text[line_start..next_line], 0).next()
                && let Some(argument) = row.directive(keyword)
            {
                return Some((line_start, argument));
            }
        }
    })
}

/// Divides `source` at the comment lines that begin with `keyword`.
///
/// What is above the first of them is a part of its own only if it has a row that `is_content`.
pub(super) fn divide<'a>(source: &'a Source, keyword: &'a str, is_content: fn(&Row<'a>) -> bool) -> Vec<Part<'a>> {
    let text = source.text();
    let mut ends: Vec<usize> = directives(source, keyword).map(|(header, _)| header).collect();
    let headed = !ends.is_empty();
    if let Some(&first_header) = ends.first()
        && !rows(source, &text[..first_header], 0).any(|row| is_content(&row))
    {
        ends.remove(0);
    }
    ends.push(text.len());

    let mut parts = Vec::with_capacity(ends.len());
    let mut start = 0;
    let mut first_line = 1;
    for end in ends {
        let part_text = &text[start..end];
        let line_count = source.count_lines(part_text);
        parts.push(Part { text: part_text, first_line, line_count, headed });
        start = end;
        first_line += line_count;
    }
    parts
}
