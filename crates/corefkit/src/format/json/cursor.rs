//! Walks JSON in one pass.
//!
//! Lists, objects, plain words and small numbers are nearly all of a corpus, and are read here. Every other value is
//! left to serde_json. The steps that run for each word or mention are inlined, since a call costs as much as they do.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::word_run::{Reach, WordRun};
use crate::format::window::Window;
use crate::source::Source;
use crate::{Code, Diagnostic};

/// The most lists and objects around a value that is looked into. It keeps the stack small whatever the input.
pub(super) const MAX_DEPTH: u32 = 8;

/// Any number of this many digits fits in 32 bits.
const MAX_DIGITS: usize = 9;

/// Python writes these among a model's scores, although JSON does not have them.
const PYTHON_CONSTANTS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

/// The problem is boxed, so that the result of a step stays in registers.
pub(super) type Parsed<T> = Result<T, Box<Diagnostic>>;

/// A position in some JSON, which is a slice of a source.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    source: &'a Source<'a>,
    json: &'a str,
    /// The bytes of `json` that have been read.
    position: usize,
    /// Whether the JSON may be just one document, whose size then says how much room to make.
    may_be_one_document: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a Source<'a>, json: &'a str) -> Self {
        Self { source, json, position: 0, may_be_one_document: true }
    }

    /// Notes that a document has ended, so that what is left says nothing of the size of the next.
    pub fn note_end_of_document(&mut self) {
        self.may_be_one_document = false;
    }

    /// The bytes that the present document is expected to have left, or 0 if that is not known.
    pub fn size_hint(&self) -> usize {
        if self.may_be_one_document { self.rest().len() } else { 0 }
    }

    /// The bytes that have been read.
    #[inline(always)]
    pub fn position(&self) -> usize {
        self.position
    }

    /// All that has not been read.
    #[inline(always)]
    fn rest(&self) -> &'a str {
        &self.json[self.position..]
    }

    #[inline(always)]
    fn skip_space(&mut self) {
        self.peek();
    }

    /// Passes over white space, and gives the byte after it without reading that.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.json.as_bytes().get(self.position) {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.position += 1,
                byte => return byte.copied(),
            }
        }
    }

    /// Reads `byte` if it comes next, and says whether it did.
    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.position += usize::from(is_next);
        is_next
    }

    /// Passes over what may stand between documents, and says whether more follows.
    pub fn has_more(&mut self) -> bool {
        self.position = self.json.len() - after_remarks(self.rest()).len();
        self.position < self.json.len()
    }

    /// Does `read`, and also gives the JSON that it read.
    pub fn with_json<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<(T, &'a str)> {
        self.skip_space();
        let start = self.position;
        let value = read(self)?;
        Ok((value, &self.json[start..self.position]))
    }

    /// The problem that what comes next is not `expected`.
    #[cold]
    pub fn unexpected(&mut self, expected: &str) -> Box<Diagnostic> {
        self.skip_space();
        self.problem(self.position, &format!("expected {expected}"))
    }

    /// A problem with the character at `offset`. If only white space is left there, the JSON was cut off.
    fn problem(&self, offset: usize, reason: &str) -> Box<Diagnostic> {
        if offset >= self.json.trim_end().len() {
            return self.cut_off();
        }
        Box::new(self.source.problem(Code::Syntax, self.character_at(offset), format!("bad JSON: {reason}")))
    }

    fn cut_off(&self) -> Box<Diagnostic> {
        let last = self.character_at(self.json.trim_end().len().saturating_sub(1));
        Box::new(self.source.problem(Code::CutOff, last, "the JSON ends too early: it seems to be cut off"))
    }

    fn character_at(&self, offset: usize) -> &'a str {
        let start = self.json.floor_char_boundary(offset);
        &self.json[start..self.json.ceil_char_boundary(start + 1)]
    }

    /// serde_json counts lines and columns from where it was started, so the place in its message is dropped.
    fn serde_problem(&self, error: &serde_json::Error) -> Box<Diagnostic> {
        let lines_before = self.rest().split_inclusive('\n').take(error.line().saturating_sub(1));
        let line_start = self.position + lines_before.map(str::len).sum::<usize>();
        let message = error.to_string();
        let reason = match message.rsplit_once(" at line ") {
            Some((reason, _place)) => reason,
            None => &message,
        };
        self.problem(line_start + error.column().saturating_sub(1), reason)
    }

    /// Reads any value.
    pub fn value<T: Deserialize<'a>>(&mut self) -> Parsed<T> {
        let mut values = serde_json::Deserializer::from_str(self.rest()).into_iter();
        match values.next() {
            Some(Ok(value)) => {
                self.position += values.byte_offset();
                Ok(value)
            }
            Some(Err(error)) if !error.is_eof() => Err(self.serde_problem(&error)),
            _ => Err(self.cut_off()),
        }
    }

    /// Passes over any value, and gives its JSON.
    pub fn skip(&mut self) -> Parsed<&'a str> {
        let problem = match self.value::<&RawValue>() {
            Ok(value) => return Ok(value.get()),
            Err(problem) => problem,
        };
        match self.with_json(|cursor| cursor.skip_python(0)) {
            Ok(((), json)) => Ok(json),
            Err(_) => Err(problem),
        }
    }

    /// Passes over a value that may have [`PYTHON_CONSTANTS`] in it.
    #[cold]
    fn skip_python(&mut self, depth: u32) -> Parsed<()> {
        if let Some(constant) = PYTHON_CONSTANTS.into_iter().find(|constant| self.rest().starts_with(constant)) {
            self.position += constant.len();
            return Ok(());
        }
        match self.peek() {
            Some(b'[') if depth < MAX_DEPTH => self.list(|cursor| cursor.skip_python(depth + 1)),
            Some(b'{') if depth < MAX_DEPTH => self.object(|_name, cursor| cursor.skip_python(depth + 1)),
            _ => self.value::<&RawValue>().map(drop),
        }
    }

    /// Reads the plain words that come next into `run`, and says whether there are any.
    #[inline(always)]
    pub fn words(&mut self, run: &mut WordRun, reach: Reach) -> bool {
        let bytes_read = run.read(self.rest(), reach);
        self.position += bytes_read;
        bytes_read > 0
    }

    /// Reads the string that comes next. A short one without escapes is borrowed, where serde_json would copy it.
    fn field_name(&mut self) -> Parsed<Cow<'a, str>> {
        let after_quote = &self.rest()[1..];
        let length = Window::<4>::at(after_quote, 0).control_or(*b"\"\\").trailing_zeros() as usize;
        if after_quote.as_bytes().get(length) != Some(&b'"') {
            return self.value().map(Cow::Owned);
        }
        self.position += length + "\"\"".len();
        Ok(Cow::Borrowed(&after_quote[..length]))
    }

    /// Reads a start and an end that are written as `[3, 5]` or `[3,5]`. At anything else it does not move.
    #[inline(always)]
    pub fn plain_pair(&mut self) -> Option<(u32, u32)> {
        let rest = self.json.as_bytes().get(self.position..)?.strip_prefix(b"[")?;
        let (start, rest) = split_number(rest)?;
        let ([b',', b' ', rest @ ..] | [b',', rest @ ..]) = rest else { return None };
        let (end, rest) = split_number(rest)?;
        let rest = rest.strip_prefix(b"]")?;
        self.position = self.json.len() - rest.len();
        Some((start, end))
    }

    /// Reads an item of a list, and gives it if it is a whole number of 32 bits.
    #[inline(always)]
    pub fn offset(&mut self) -> Parsed<Option<u32>> {
        if let Some((number, rest @ [b',' | b']', ..])) = split_number(self.rest().as_bytes()) {
            self.position = self.json.len() - rest.len();
            return Ok(Some(number));
        }
        Ok(whole_number(self.skip()?))
    }

    /// Reads a list, of which `read_item` reads each item.
    #[inline(always)]
    pub fn list(&mut self, read_item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        if !self.eat(b'[') {
            return Err(self.unexpected("a list"));
        }
        self.items_until(b']', read_item)
    }

    /// Reads an object. `read_value` is given the name of each field, and reads its value.
    pub fn object(&mut self, mut read_value: impl FnMut(Cow<'a, str>, &mut Self) -> Parsed<()>) -> Parsed<()> {
        if !self.eat(b'{') {
            return Err(self.unexpected("an object"));
        }
        self.items_until(b'}', |cursor| {
            if cursor.peek() != Some(b'"') {
                return Err(cursor.unexpected("a name in double quotes"));
            }
            let name = cursor.field_name()?;
            if !cursor.eat(b':') {
                return Err(cursor.unexpected("`:`"));
            }
            cursor.skip_space();
            read_value(name, cursor)
        })
    }

    /// Calls `read_item` at the first byte of each item, and reads the commas and the closing bracket.
    #[inline(always)]
    fn items_until(&mut self, bracket: u8, mut read_item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        if self.eat(bracket) {
            return Ok(());
        }
        loop {
            read_item(self)?;
            // Python's separator is by far the most common, and takes one comparison.
            if self.json.as_bytes().get(self.position..self.position + 2) == Some(b", ") {
                self.position += 2;
            } else if self.eat(bracket) {
                return Ok(());
            } else if !self.eat(b',') {
                return Err(self.unexpected(&format!("`,` or `{}`", char::from(bracket))));
            }
            self.skip_space();
        }
    }
}

/// The number of at most [`MAX_DIGITS`] digits that `bytes` begin with, and what follows it.
#[inline(always)]
fn split_number(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let mut number = 0u32;
    let mut rest = bytes;
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        // A number that wraps is too long, and is refused below.
        number = number.wrapping_mul(10).wrapping_add(u32::from(digit - b'0'));
        rest = after;
    }
    let digits = bytes.len() - rest.len();
    matches!(digits, 1..=MAX_DIGITS).then_some((number, rest))
}

/// Data frames write whole numbers as `3.0` or `"3"`.
fn whole_number(json: &str) -> Option<u32> {
    let number: f64 = json.trim_matches('"').parse().ok()?;
    let whole = number as u32;
    (f64::from(whole) == number).then_some(whole)
}

/// Without leading space, byte-order marks (which joining files leaves), comment lines and Markdown fences.
pub(in crate::format) fn after_remarks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|character: char| character.is_whitespace() || character == '\u{feff}');
        let is_remark = ["#", "//", "```"].iter().any(|mark| text.starts_with(mark));
        if !is_remark {
            return text;
        }
        let line_end = text.find(['\n', '\r']).unwrap_or(text.len());
        text = &text[line_end..];
    }
}
