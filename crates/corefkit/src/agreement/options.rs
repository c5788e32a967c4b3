//! The options of an agreement study.

use std::path::PathBuf;

use serde::Deserialize;

use super::alpha::{AlphaSettings, Chains, Distance};
use crate::disputes::{Range, RuleOptions};

/// Where the markables that nobody linked come from.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub enum MarkableSource {
    /// Every noun phrase and pronoun of the parse.
    Syntax,
    /// The mentions of another annotation.
    File(PathBuf),
}

impl From<String> for MarkableSource {
    fn from(text: String) -> Self {
        if text == "syntax" { Self::Syntax } else { Self::File(text.into()) }
    }
}

/// How agreement is measured.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "Agreement"))]
pub struct AgreeOptions {
    /// The attributes by which disagreement is tabulated [default: class,number]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", value_delimiter = ','))]
    pub by: Vec<String>,
    /// Compare only the part of a document that all have `done`, or words FIRST-LAST
    #[cfg_attr(feature = "clap", arg(long, value_name = "PART", num_args = 0..=1, default_missing_value = "done"))]
    pub range: Option<Range>,
    /// Count the markables that nobody linked too: `syntax` for the parse's noun phrases, or a file
    #[cfg_attr(feature = "clap", arg(long, value_name = "SOURCE"))]
    pub markables: Option<MarkableSource>,
    /// The distance between sets of mentions, for alpha
    #[cfg_attr(feature = "clap", arg(long, default_value_t))]
    pub distance: Distance,
    /// Whether a mention is in its own set, for alpha
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHICH", default_value_t))]
    pub chains: Chains,
    /// The seed of alpha's interval and baseline
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t))]
    pub seed: u64,
    /// The rules for disagreements.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub rules: RuleOptions,
}

impl AgreeOptions {
    /// The attributes by which disagreement is tabulated. The default ones are those of Versley's table 2.
    pub(super) fn attributes(&self) -> Vec<String> {
        if self.by.is_empty() { vec!["class".into(), "number".into()] } else { self.by.clone() }
    }

    pub(super) fn alpha_settings(&self) -> AlphaSettings {
        AlphaSettings { distance: self.distance, chains: self.chains, seed: self.seed }
    }
}
