//! Looks at one annotation on its own: its problems, and its statistics.

mod check;
mod stats;

pub use check::{Check, Checked, check};
pub use stats::{Bin, CorpusStats, Stats, stats};
