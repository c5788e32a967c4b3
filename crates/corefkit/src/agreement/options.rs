//! The options of an agreement study.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;

use super::{Chains, Distance};
use crate::ReadOptions;

/// Where the markables that nobody linked come from.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub enum Markables {
    /// Every noun phrase and pronoun of the parse.
    Syntax,
    /// The mentions of another annotation.
    File(PathBuf),
}

impl From<String> for Markables {
    fn from(text: String) -> Self {
        if text == "syntax" { Self::Syntax } else { Self::File(text.into()) }
    }
}

/// The part of each document that is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Range {
    /// Up to the end of the sentence in which the first annotator to stop has their last mention.
    Done,
    /// The first and the last word, counted from 1.
    Words(u32, u32),
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = || {
            let (first, last) = text.split_once("..").or(text.split_once(['-', ':']))?;
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (first <= last && last > 0).then_some(Self::Words(first, last))
        };
        if text == "done" { Some(Self::Done) } else { words() }
            .ok_or("write `done`, or word numbers as in 1-500".into())
    }
}

impl TryFrom<String> for Range {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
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
    pub markables: Option<Markables>,
    /// How a file of `markables` is read.
    #[serde(skip)]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub markables_reading: ReadOptions,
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

/// What is made of disagreements.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct RuleOptions {
    /// The project's rules for disagreements; `corefkit guidelines` prints the default
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub guidelines: Option<PathBuf>,
    /// The votes that each of two readings needs for a mention to be ambiguous [default: 2]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub min_votes: Option<NonZeroUsize>,
    /// Take every annotation for finished, even where it has nothing in a long stretch
    #[cfg_attr(feature = "clap", arg(long))]
    pub finished: bool,
}

impl RuleOptions {
    pub(crate) fn min_votes(&self) -> usize {
        self.min_votes.map_or(2, NonZeroUsize::get)
    }

    /// What is not the default.
    pub(crate) fn signature(&self) -> String {
        let file = self
            .guidelines
            .iter()
            .filter_map(|path| path.file_name())
            .map(|name| format!("|guidelines:{}", name.display()));
        let votes = self.min_votes.map(|votes| format!("|min-votes:{votes}"));
        file.chain(votes).chain(self.finished.then(|| "|finished:yes".into())).collect()
    }
}
