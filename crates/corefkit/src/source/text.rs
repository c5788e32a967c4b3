//! The decoded text of one file, which can point at its own lines.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use encoding_rs::Encoding;

use crate::diagnostic::Excerpt;
use crate::{Code, Diagnostic, Error, Place, Result, limits};

/// The bytes of a long line that an excerpt shows on either side of the problem.
const MARGIN: usize = 60;

/// Where `part` begins in `whole`, of which it must be a slice.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    (part.as_ptr() as usize).wrapping_sub(whole.as_ptr() as usize).min(whole.len())
}

/// The text of one file.
pub(crate) struct Source<'a> {
    name: Arc<str>,
    text: Cow<'a, str>,
    /// A line feed, unless the file has only carriage returns.
    newline: u8,
    /// Only built when there is a problem to show.
    line_starts: OnceLock<Vec<u32>>,
}

impl<'a> Source<'a> {
    /// Decodes `bytes` from `encoding`, or from the one that a byte-order mark or an XML declaration names.
    pub fn decode(name: Arc<str>, bytes: &'a [u8], encoding: &'static Encoding) -> Result<Self> {
        let (text, used, malformed) = declared(bytes).unwrap_or(encoding).decode(bytes);
        if text.len() as u64 > limits::TEXT_BYTES {
            return Err(super::input::too_large(&name));
        }
        let newline = if memchr::memchr(b'\n', text.as_bytes()).is_some() { b'\n' } else { b'\r' };
        let source = Self { name, text, newline, line_starts: OnceLock::new() };
        if malformed {
            let first = source.text.matches(char::REPLACEMENT_CHARACTER).next().unwrap_or(&source.text);
            let problem = source.problem(Code::Encoding, first, format!("this is not {}", used.name()));
            return Err(problem.remedy("name the file's encoding, as in --encoding latin1").into());
        }
        Ok(source)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The byte that ends a line.
    pub fn newline(&self) -> u8 {
        self.newline
    }

    /// The lines of `part`, without their ends.
    pub fn lines<'t>(&self, part: &'t str) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
        let mut start = 0;
        let unfinished = part.as_bytes().last().is_some_and(|&last| last != self.newline);
        let ends = memchr::memchr_iter(self.newline, part.as_bytes()).chain(unfinished.then_some(part.len()));
        ends.map(move |end| part[std::mem::replace(&mut start, end + 1)..end].trim_end_matches('\r'))
    }

    /// The number of line ends in `part`.
    pub fn count_lines(&self, part: &str) -> u32 {
        memchr::memchr_iter(self.newline, part.as_bytes()).count() as u32
    }

    /// The offset at which the line that holds `offset` begins.
    pub fn line_start(&self, offset: usize) -> usize {
        memchr::memrchr(self.newline, &self.text.as_bytes()[..offset]).map_or(0, |end| end + 1)
    }

    /// The offset after the end of the line that holds `offset`.
    pub fn next_line(&self, offset: usize) -> usize {
        memchr::memchr(self.newline, &self.text.as_bytes()[offset..]).map_or(self.text.len(), |end| offset + end + 1)
    }

    fn line_starts(&self) -> &[u32] {
        let ends = || memchr::memchr_iter(self.newline, self.text.as_bytes());
        self.line_starts.get_or_init(|| [0].into_iter().chain(ends().map(|end| end as u32 + 1)).collect())
    }

    /// The line on which `part`, a slice of this text, begins.
    pub fn line_of(&self, part: &str) -> u32 {
        let offset = offset_in(&self.text, part);
        self.line_starts().partition_point(|&start| start as usize <= offset) as u32
    }

    fn line(&self, line: u32) -> &str {
        let start_of =
            |line: u32| self.line_starts().get(line as usize).map_or(self.text.len(), |&start| start as usize);
        self.text[start_of(line.saturating_sub(1))..start_of(line)].trim_end_matches(['\n', '\r'])
    }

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
    pub fn illustrate(&self, problem: &mut Diagnostic) {
        if let (None, Some(number)) = (&problem.excerpt, problem.place.line)
            && problem.place.file.as_ref() == Some(&self.name)
        {
            let line = self.line(number);
            problem.excerpt = (line.len() <= 8 * MARGIN).then(|| excerpt(line, line));
        }
    }

    /// The same, for an error.
    pub fn illustrated(&self, mut error: Error) -> Error {
        if let Error::Input(problem) = &mut error {
            self.illustrate(problem);
        }
        error
    }
}

/// The encoding in `<?xml version="1.0" encoding="ISO-8859-1"?>`.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let after = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    Encoding::for_label_no_replacement(after.split(|byte| b"\"'".contains(byte)).nth(1)?).map(Encoding::output_encoding)
}

fn excerpt(line: &str, part: &str) -> Box<Excerpt> {
    let start = offset_in(line, part);
    let end = line.floor_char_boundary(start + part.len().min(3 * MARGIN));
    let from = line.floor_char_boundary(start.saturating_sub(MARGIN));
    let to = line.floor_char_boundary(end + MARGIN);
    let (before, after) = (if from > 0 { "…" } else { "" }, if to < line.len() { "…" } else { "" });
    let highlight = before.len() + start - from..before.len() + end - from;
    Box::new(Excerpt { text: format!("{before}{}{after}", &line[from..to]), highlight })
}
