//! The options that say what is made of disagreements.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use corefkit::disputes::{Guidelines, RuleSettings};
use corefkit::{Input, Result};
use serde::Deserialize;

/// What is made of disagreements.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None)]
pub struct RuleOptions {
    /// Your project's rules for settling disagreements; `corefkit guidelines` prints a file to start from
    #[arg(long, value_name = "FILE")]
    pub guidelines: Option<PathBuf>,
    /// Call a mention ambiguous if two of its readings were each chosen by at least N annotators [default: 2]
    #[arg(long, value_name = "N")]
    pub min_votes: Option<NonZeroUsize>,
    /// Treat every annotation as finished; otherwise a long stretch where an annotator marked nothing is left out for them
    #[arg(long)]
    pub finished: bool,
}

impl RuleOptions {
    /// The rules as the library takes them, with the guidelines read.
    pub fn read(&self) -> Result<RuleSettings> {
        let guidelines = match &self.guidelines {
            Some(path) => Guidelines::read(&Input::path(path))?,
            None => Guidelines::default(),
        };
        Ok(RuleSettings { guidelines, min_votes: self.min_votes })
    }
}
