//! Translates between the bytes of a string and the positions that a page counts.

use corefkit::model::{Bytes, Span};

use super::passage::Run;

/// There is a milestone after every so many characters.
const MILESTONE_DISTANCE: usize = 32;

/// One place, in both ways of counting.
#[derive(Clone, Copy)]
struct Milestone {
    position: u32,
    byte: u32,
}

/// A string that can be sliced by [`Run`]s in constant time, nearly.
pub struct IndexedText {
    text: String,
    /// In order. The first is the start of the text.
    milestones: Vec<Milestone>,
}

impl IndexedText {
    pub fn new(text: String) -> Self {
        let start = Milestone { position: 0, byte: 0 };
        let milestones = places_from(&text, start).step_by(MILESTONE_DISTANCE).collect();
        Self { text, milestones }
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
        let passed = self.milestones.partition_point(|milestone| milestone.position <= position);
        let mut places = places_from(&self.text, self.milestones[passed - 1]);
        places.find(|place| place.position >= position).map_or(self.text.len() as u32, |place| place.byte)
    }

    /// `byte` must be in the text, or at its end.
    pub fn position_of(&self, byte: u32) -> u32 {
        let passed = self.milestones.partition_point(|milestone| milestone.byte <= byte);
        let mut places = places_from(&self.text, self.milestones[passed - 1]);
        places.find(|place| place.byte >= byte).expect("the byte is in the text").position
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

/// `start`, and the place after each later character.
fn places_from(text: &str, start: Milestone) -> impl Iterator<Item = Milestone> {
    let mut characters = text[start.byte as usize..].chars();
    std::iter::successors(Some(start), move |place| {
        let character = characters.next()?;
        Some(Milestone {
            position: place.position + character.len_utf16() as u32,
            byte: place.byte + character.len_utf8() as u32,
        })
    })
}

/// The number of positions that `text` takes up.
pub fn length(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}
