//! Translates between the bytes of a string and the positions that a page counts.

use corefkit::internal::Utf16Offsets;
use corefkit::model::{Bytes, Span};

use super::passage::Run;

/// A string that can be sliced by [`Run`]s.
pub struct IndexedText {
    text: String,
    offsets: Utf16Offsets,
}

impl IndexedText {
    pub fn new(text: String) -> Self {
        Self { offsets: Utf16Offsets::new(&text), text }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The position after the last character.
    pub fn end(&self) -> u32 {
        self.position_of(self.text.len() as u32)
    }

    /// A position inside a character stands for the end of that, and one past the text for its end.
    pub fn byte_of(&self, position: u32) -> u32 {
        let byte = self.offsets.byte_offset(position).unwrap_or(u32::MAX);
        self.text.ceil_char_boundary(byte as usize) as u32
    }

    /// `byte` must begin a character, or end the text.
    pub fn position_of(&self, byte: u32) -> u32 {
        self.offsets.code_unit_offset(byte)
    }

    pub fn bytes_of(&self, run: Run) -> Span<Bytes> {
        Span::new(self.byte_of(run.start), self.byte_of(run.end.max(run.start)))
    }

    pub fn run_of(&self, bytes: Span<Bytes>) -> Run {
        Run { start: self.position_of(bytes.start), end: self.position_of(bytes.end) }
    }

    pub fn slice(&self, run: Run) -> &str {
        &self.text[self.bytes_of(run).range()]
    }
}

/// The number of positions that `text` takes up.
pub fn length(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}
