//! From the text of a file to documents: one module per format.

mod brackets;
mod conll;
mod conllu;
mod corpus;
mod crac;
mod json;
mod options;
mod parts;
mod row;
mod universal_anaphora;
mod window;

pub use corpus::read;
pub use options::{Columns, Encoding, Layers, ReadOptions, Role, Spans};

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
        /// CoNLL-U with CorefUD's entities.
        Conllu = "conllu",
        /// Universal Anaphora's exploded columns.
        UniversalAnaphora = "ua",
        /// CRAC's plain text with tags, a document on each line.
        Crac = "crac",
        /// JSON or jsonlines, in any known dialect.
        Jsonl = "jsonl",
    }
}

/// The lines that are looked at to recognise a file, or to find its columns.
const SAMPLE: usize = 200;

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
        [Self::Jsonl, Self::UniversalAnaphora, Self::Conllu, Self::Crac, Self::Conll].into_iter().find(|format| {
            match format {
                Self::Conll => conll::recognises(source),
                Self::Conllu => conllu::recognises(source),
                Self::UniversalAnaphora => universal_anaphora::recognises(source),
                Self::Crac => crac::recognises(source),
                Self::Jsonl => json::recognises(source),
            }
        })
    }

    fn read(self, reading: &Reading, log: &mut Log) -> Result<Vec<Document>> {
        match self {
            Self::Conll => conll::read(reading, log),
            Self::Conllu => conllu::read(reading, log),
            Self::UniversalAnaphora => universal_anaphora::read(reading, log),
            Self::Crac => crac::read(reading, log),
            Self::Jsonl => json::read(reading, log),
        }
    }
}
