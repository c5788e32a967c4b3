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
    let (text, finder, mut from) = (source.text(), memmem::Finder::new(keyword), 0);
    let candidates = std::iter::from_fn(move || {
        let found = from + finder.find(&text.as_bytes()[from..])?;
        from = source.next_line(found);
        Some(source.line_start(found)..from)
    });
    candidates.filter_map(move |line| Some((line.start, rows(source, &text[line], 0).next()?.directive(keyword)?)))
}

/// `is_own` says whether a row above the first header makes a part of its own.
pub(super) fn divide<'a>(source: &'a Source, keyword: &'a str, is_own: fn(&Row<'a>) -> bool) -> Vec<Part<'a>> {
    let text = source.text();
    let starts: Vec<usize> = directives(source, keyword).map(|(start, _)| start).collect();
    let has_preface = starts.first().is_some_and(|&start| rows(source, &text[..start], 0).any(|row| is_own(&row)));
    let ends = starts.iter().copied().skip(usize::from(!has_preface)).chain([text.len()]);
    let parts = ends.scan((0, 1), |(start, first_line), end| {
        let text = &text[std::mem::replace(start, end)..end];
        let part =
            Part { text, first_line: *first_line, line_count: source.count_lines(text), headed: !starts.is_empty() };
        *first_line += part.line_count;
        Some(part)
    });
    parts.collect()
}
