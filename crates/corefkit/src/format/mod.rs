//! From the text of a file to documents: one module per format.

mod brackets;
mod conll;
mod corpus;
mod json;
mod options;
mod row;
mod window;

pub use corpus::read;
pub use options::{Encoding, ReadOptions, Role, Spans};

use crate::choice::choice;
use crate::model::Document;
use crate::source::Source;
use crate::{Log, Monitor, Result};

choice! {
    /// A file format that can be read.
    #[non_exhaustive]
    pub enum Format {
        /// CoNLL-2012 or SemEval-2010: brackets in the last column.
        Conll = "conll",
        /// JSON or jsonlines, in any known dialect.
        Jsonl = "jsonl",
    }
}

/// What a reader works with.
struct Reading<'a> {
    source: &'a Source<'a>,
    options: &'a ReadOptions,
    monitor: &'a dyn Monitor,
}

impl Format {
    /// The format that a file's content shows.
    fn of(source: &Source) -> Option<Self> {
        // The more particular formats come first.
        [Self::Jsonl, Self::Conll].into_iter().find(|format| match format {
            Self::Conll => conll::recognises(source),
            Self::Jsonl => json::recognises(source),
        })
    }

    fn read(self, reading: &Reading, log: &mut Log) -> Result<Vec<Document>> {
        match self {
            Self::Conll => conll::read(reading, log),
            Self::Jsonl => json::read(reading, log),
        }
    }
}
