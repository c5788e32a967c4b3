//! The options of a comparison.

use serde::Deserialize;

use crate::diagnostic::grouped;
use crate::{Error, GroupOptions, Result, limits};

const RESAMPLES: usize = 10_000;

/// How systems are compared.
#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "Comparison"))]
pub struct CompareOptions {
    /// How often documents are resampled for an interval, and swapped for a test
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = RESAMPLES))]
    pub resamples: usize,
    /// The seed of the resamples and swaps
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t))]
    pub seed: u64,
    /// How documents are grouped.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub groups: GroupOptions,
}

impl CompareOptions {
    /// Refuses a number of resamples that is out of range, before any work is done.
    pub fn check(&self) -> Result<()> {
        if !(1..=limits::RESAMPLES).contains(&self.resamples) {
            let remedy = format!("choose a number from 1 to {}", grouped(limits::RESAMPLES));
            return Err(Error::usage("--resamples is out of range", remedy));
        }
        Ok(())
    }
}

impl Default for CompareOptions {
    fn default() -> Self {
        Self { resamples: RESAMPLES, seed: 0, groups: GroupOptions::default() }
    }
}
