//! The columns of a sheet.

use super::table::{Column, Purpose};

/// A column that corefkit writes. A person may add others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Choice,
    Cause,
    Note,
    /// Why the item was reopened, or why the row is still there.
    Attention,
    Question,
    Context,
    /// Counted from 0, though its title counts from 1.
    Reading(usize),
    Test,
    TestAnswer,
    AnnotatorNotes,
    Provisional,
    Rule,
    Document,
    Word,
    Kind,
    Id,
    Key,
}

const BEFORE_READINGS: [Field; 6] =
    [Field::Choice, Field::Cause, Field::Note, Field::Attention, Field::Question, Field::Context];

const AFTER_READINGS: [Field; 10] = [
    Field::Test,
    Field::TestAnswer,
    Field::AnnotatorNotes,
    Field::Provisional,
    Field::Rule,
    Field::Document,
    Field::Word,
    Field::Kind,
    Field::Id,
    Field::Key,
];

const READING: &str = "reading ";

/// Any title with a higher number is a person's own, so that a slip does not make a sheet that wide.
const MOST_READINGS: usize = 1_000;

impl Field {
    /// From the left.
    pub fn all(reading_count: usize) -> Vec<Self> {
        BEFORE_READINGS.into_iter().chain((0..reading_count).map(Self::Reading)).chain(AFTER_READINGS).collect()
    }

    /// The number of columns for readings that it takes to have all of `fields`.
    pub fn reading_count<'a>(fields: impl Iterator<Item = &'a Self>) -> usize {
        let mut count = 0;
        for field in fields {
            if let Self::Reading(place) = field {
                count = count.max(place + 1);
            }
        }
        count
    }

    /// Case does not matter.
    pub fn with_title(title: &str) -> Option<Self> {
        let title = title.to_lowercase();
        if let Some(number) = title.strip_prefix(READING) {
            let place = number.parse::<usize>().ok()?.checked_sub(1)?;
            return (place < MOST_READINGS).then_some(Self::Reading(place));
        }
        BEFORE_READINGS.into_iter().chain(AFTER_READINGS).find(|field| field.description().0 == title)
    }

    pub fn title(self) -> String {
        match self {
            Self::Reading(place) => format!("{READING}{}", place + 1),
            _ => self.description().0.into(),
        }
    }

    pub fn column(self) -> Column {
        let (_, width, purpose) = self.description();
        Column { title: self.title(), width, purpose }
    }

    /// Whether a spreadsheet leaves its cells as they are, and only corefkit is meant to write them.
    pub fn is_prose(self) -> bool {
        matches!(
            self,
            Self::Attention
                | Self::Question
                | Self::Context
                | Self::Reading(_)
                | Self::Test
                | Self::AnnotatorNotes
                | Self::Provisional
                | Self::Rule
                | Self::Kind
        )
    }

    /// Its title, its greatest width and its purpose.
    fn description(self) -> (&'static str, u8, Purpose) {
        match self {
            Self::Choice => ("choice", 9, Purpose::Filling),
            Self::Cause => ("cause", 11, Purpose::Filling),
            Self::Note => ("note", 20, Purpose::Filling),
            Self::Attention => ("attention", 28, Purpose::Informing),
            Self::Question => ("question", 22, Purpose::Informing),
            Self::Context => ("context", 42, Purpose::Informing),
            Self::Reading(_) => (READING, 38, Purpose::Informing),
            Self::Test => ("test", 52, Purpose::Informing),
            Self::TestAnswer => ("test answer", 14, Purpose::Filling),
            Self::AnnotatorNotes => ("annotators' notes", 30, Purpose::Informing),
            Self::Provisional => ("provisional", 14, Purpose::Informing),
            Self::Rule => ("rule", 24, Purpose::Informing),
            Self::Document => ("document", 24, Purpose::Informing),
            Self::Word => ("word", 9, Purpose::Informing),
            Self::Kind => ("kind", 22, Purpose::Informing),
            Self::Id => ("id", 18, Purpose::Informing),
            Self::Key => ("key", 10, Purpose::Hidden),
        }
    }
}
