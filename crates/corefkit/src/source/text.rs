//! The decoded text of one file, which can point at its own lines.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use encoding_rs::Encoding;

use super::bounded::too_large;
use crate::diagnostic::Excerpt;
use crate::{Code, Diagnostic, Error, Place, Result, limits};

/// The bytes of a long line that an excerpt shows on either side of the problem.
const MARGIN: usize = 60;

/// The bytes of the problem itself that an excerpt shows.
const MAX_HIGHLIGHT: usize = 3 * MARGIN;

/// A longer line would not help as the excerpt of a problem whose place in it is not known.
const MAX_ILLUSTRATED_LINE: usize = 8 * MARGIN;

/// Where `part` begins in `whole`, of which it must be a slice. Any other string is put at the end.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    (part.as_ptr() as usize).wrapping_sub(whole.as_ptr() as usize).min(whole.len())
}

/// The text of one file.
pub struct Source<'a> {
    name: Arc<str>,
    text: Cow<'a, str>,
    /// A line feed, unless the file has only carriage returns.
    newline: u8,
    /// Where each line begins. It is built on first use.
    line_starts: OnceLock<Vec<u32>>,
}

impl<'a> Source<'a> {
    /// Decodes `bytes` from `encoding`, or from the one that a byte-order mark or an XML declaration names.
    pub(crate) fn decode(name: Arc<str>, bytes: &'a [u8], encoding: &'static Encoding) -> Result<Self> {
        let (text, used_encoding, is_malformed) = declared_encoding(bytes).unwrap_or(encoding).decode(bytes);
        if text.len() as u64 > limits::TEXT_BYTES {
            return Err(too_large(&name));
        }
        let newline = if memchr::memchr(b'\n', text.as_bytes()).is_some() { b'\n' } else { b'\r' };
        let source = Self { name, text, newline, line_starts: OnceLock::new() };
        if is_malformed {
            let first_fault = source.text.matches(char::REPLACEMENT_CHARACTER).next().unwrap_or(&source.text);
            let problem = source.problem(Code::Encoding, first_fault, format!("this is not {}", used_encoding.name()));
            return Err(problem.remedy("name the file's encoding, as in option `encoding = latin1`").into());
        }
        Ok(source)
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The byte that ends a line.
    pub(crate) fn newline(&self) -> u8 {
        self.newline
    }

    /// The lines of `part`, without their ends.
    pub fn lines<'t>(&self, part: &'t str) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
        let has_unended_line = part.as_bytes().last().is_some_and(|&last| last != self.newline);
        let end_of_unended_line = has_unended_line.then_some(part.len());
        let ends = memchr::memchr_iter(self.newline, part.as_bytes()).chain(end_of_unended_line);
        let mut start = 0;
        ends.map(move |end| {
            let line = &part[start..end];
            start = end + 1;
            line.trim_end_matches('\r')
        })
    }

    /// The number of line ends in `part`.
    pub(crate) fn count_lines(&self, part: &str) -> u32 {
        memchr::memchr_iter(self.newline, part.as_bytes()).count() as u32
    }

    /// The offset at which the line that holds `offset` begins.
    pub(crate) fn line_start(&self, offset: usize) -> usize {
        memchr::memrchr(self.newline, &self.text.as_bytes()[..offset]).map_or(0, |end| end + 1)
    }

    /// The offset after the end of the line that holds `offset`.
    pub(crate) fn next_line(&self, offset: usize) -> usize {
        memchr::memchr(self.newline, &self.text.as_bytes()[offset..]).map_or(self.text.len(), |end| offset + end + 1)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let mut starts = vec![0];
            starts.extend(memchr::memchr_iter(self.newline, self.text.as_bytes()).map(|end| end as u32 + 1));
            starts
        })
    }

    /// The line, counted from 1, on which `part` begins. It must be a slice of this text.
    pub fn line_of(&self, part: &str) -> u32 {
        let offset = offset_in(&self.text, part);
        self.line_starts().partition_point(|&start| start as usize <= offset) as u32
    }

    /// The line with this number, counted from 1. It is empty if there is no such line.
    fn line(&self, number: u32) -> &str {
        let start = self.offset_after_lines(number.saturating_sub(1));
        let end = self.offset_after_lines(number);
        self.text[start..end].trim_end_matches(['\n', '\r'])
    }

    /// Where the first `count` lines end.
    fn offset_after_lines(&self, count: u32) -> usize {
        self.line_starts().get(count as usize).map_or(self.text.len(), |&start| start as usize)
    }

    /// The place of a line, counted from 1.
    pub fn place(&self, line: u32) -> Place {
        Place::file(self.name.clone()).on_line(line)
    }

    /// A problem with `part`, which must be a slice of this text.
    #[cold]
    pub fn problem(&self, code: Code, part: &str, message: impl Into<String>) -> Diagnostic {
        let number = self.line_of(part);
        let excerpt = Some(excerpt(self.line(number), part));
        Diagnostic { excerpt, ..Diagnostic::new(code, message).at(self.place(number)) }
    }

    /// Adds the line to a problem that was found after reading, if it is short enough to help.
    pub(crate) fn illustrate(&self, problem: &mut Diagnostic) {
        let Some(number) = problem.place.line else { return };
        if problem.excerpt.is_some() || problem.place.file.as_ref() != Some(&self.name) {
            return;
        }
        let line = self.line(number);
        if line.len() <= MAX_ILLUSTRATED_LINE {
            problem.excerpt = Some(excerpt(line, line));
        }
    }

    /// [Illustrates](Self::illustrate) the problem of an error.
    pub(crate) fn illustrated(&self, mut error: Error) -> Error {
        if let Error::Input(problem) = &mut error {
            self.illustrate(problem);
        }
        error
    }
}

/// The encoding in `<?xml version="1.0" encoding="ISO-8859-1"?>`.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let after_opening = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = after_opening.split(|&byte| byte == b'>').next()?;
    let attribute = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    let label = attribute.split(|byte| matches!(byte, b'"' | b'\'')).nth(1)?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says. This turns that into UTF-8.
    Encoding::for_label_no_replacement(label).map(Encoding::output_encoding)
}

/// `part`, a slice of `line`, with what is around it.
fn excerpt(line: &str, part: &str) -> Box<Excerpt> {
    let part_start = offset_in(line, part);
    let part_end = line.floor_char_boundary(part_start + part.len().min(MAX_HIGHLIGHT));
    let shown_start = line.floor_char_boundary(part_start.saturating_sub(MARGIN));
    let shown_end = line.floor_char_boundary(part_end + MARGIN);
    let prefix = if shown_start > 0 { "…" } else { "" };
    let suffix = if shown_end < line.len() { "…" } else { "" };
    Box::new(Excerpt {
        text: format!("{prefix}{}{suffix}", &line[shown_start..shown_end]),
        highlight: (prefix.len() + part_start - shown_start)..(prefix.len() + part_end - shown_start),
    })
}
