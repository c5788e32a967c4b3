//! Looks at one annotation on its own: its problems, and its statistics.

mod bin;
mod check;
mod stats;
mod with_parse;

pub use bin::Bin;
pub use check::{Check, Checked, check};
pub use stats::{CorpusStats, Stats, stats};
pub(crate) use with_parse::{DocumentWithParse, SideWithParse};
