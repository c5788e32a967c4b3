//! Scores a response against a key: the tallies of its documents, their sum, and the result.

mod checks;
mod corpus;
mod groups;
mod official;
mod result;
mod scorer;
mod support;
mod totals;

pub use corpus::{ScoredCorpus, score};
pub use groups::{GroupOptions, GroupScores, Grouped};
pub use result::{Counts, DocumentScores, Scoring};
pub use scorer::Scorer;
pub(crate) use support::supported_measures;
