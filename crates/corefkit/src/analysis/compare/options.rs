//! The options of a comparison.

use crate::diagnostic::grouped;
use crate::{Error, GroupOptions, Result, limits};

const RESAMPLES: usize = 10_000;

/// How systems are compared.
#[derive(Clone, Debug)]
pub struct CompareOptions {
    /// How often documents are resampled for an interval, and swapped for a test.
    pub resamples: usize,
    /// The seed of the resamples and swaps.
    pub seed: u64,
    /// How documents are grouped.
    pub groups: GroupOptions,
}

impl CompareOptions {
    /// Refuses a number of resamples that is out of range, before any work is done.
    pub fn check(&self) -> Result<()> {
        if !(1..=limits::RESAMPLES).contains(&self.resamples) {
            let remedy = format!("choose a number from 1 to {}", grouped(limits::RESAMPLES));
            return Err(Error::usage("option `resamples` is out of range", remedy));
        }
        Ok(())
    }
}

impl Default for CompareOptions {
    fn default() -> Self {
        Self { resamples: RESAMPLES, seed: 0, groups: GroupOptions::default() }
    }
}
