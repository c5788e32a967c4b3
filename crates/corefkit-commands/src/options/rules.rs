//! The options that say what is made of disagreements.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Deserialize;

use corefkit::disputes::{Guidelines, RuleSettings};
use corefkit::{Input, Result};

/// What is made of disagreements.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None)]
pub struct RuleOptions {
    /// The project's rules for disagreements; `corefkit guidelines` prints the default
    #[arg(long, value_name = "FILE")]
    pub guidelines: Option<PathBuf>,
    /// The votes that each of two readings needs for a mention to be ambiguous [default: 2]
    #[arg(long, value_name = "N")]
    pub min_votes: Option<NonZeroUsize>,
    /// Take every annotation for finished, even where it has nothing in a long stretch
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
