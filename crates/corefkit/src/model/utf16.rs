//! Offsets in UTF-16 code units, which is what Java and JavaScript count.

use crate::model::{Bytes, Span};

/// One place in a text, counted both ways.
#[derive(Clone, Copy)]
struct Landmark {
    code_units: u32,
    bytes: u32,
}

/// Translates between a text's UTF-16 offsets and its bytes.
///
/// The two counts drift apart only at characters that are not ASCII. So it is enough to know the place after each of
/// those, and to count on from there: in "Zoé ran", 3 code units are 4 bytes, and so 5 are 6.
pub struct Utf16Offsets {
    landmarks: Vec<Landmark>,
}

impl Utf16Offsets {
    /// Of `text`.
    pub fn new(text: &str) -> Self {
        let mut landmarks = Vec::new();
        let mut surplus_bytes = 0;
        for (start, character) in text.char_indices().filter(|(_, character)| !character.is_ascii()) {
            let end = start + character.len_utf8();
            surplus_bytes += character.len_utf8() - character.len_utf16();
            landmarks.push(Landmark { code_units: (end - surplus_bytes) as u32, bytes: end as u32 });
        }
        Self { landmarks }
    }

    /// The bytes of `text` from `begin` to `end`, unless they are reversed, outside it or inside a character.
    pub fn bytes(&self, text: &str, begin: u32, end: u32) -> Option<Span<Bytes>> {
        let span = Span::new(self.byte_offset(begin)?, self.byte_offset(end)?);
        text.get(span.range()).is_some().then_some(span)
    }

    /// It may be past the text or inside a character, if `code_units` is.
    pub fn byte_offset(&self, code_units: u32) -> Option<u32> {
        let passed = self.landmarks.partition_point(|landmark| landmark.code_units <= code_units);
        match self.landmarks[..passed].last() {
            Some(landmark) => landmark.bytes.checked_add(code_units - landmark.code_units),
            None => Some(code_units),
        }
    }

    /// The reverse, for `bytes` that end a character.
    pub fn code_unit_offset(&self, bytes: u32) -> u32 {
        let passed = self.landmarks.partition_point(|landmark| landmark.bytes <= bytes);
        match self.landmarks[..passed].last() {
            Some(landmark) => landmark.code_units + (bytes - landmark.bytes),
            None => bytes,
        }
    }
}
