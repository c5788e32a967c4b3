//! The options that say how agreement is measured.

use std::path::PathBuf;

use corefkit::Result;
use corefkit::agreement::{AgreeOptions, Chains, Distance};
use corefkit::disputes::{Coverage, Range};
use serde::Deserialize;

use super::choices::choices;
use super::rules::RuleOptions;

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
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None, next_help_heading = "Agreement")]
pub struct AgreementArguments {
    /// Break disagreement down by these mention attributes or columns; `type` is the mention type [default: class,number]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub by: Vec<String>,
    /// Compare only part of each document: words FIRST-LAST, as in 1-500, or without a value, up to where the earliest annotator stopped
    #[arg(long, value_name = "PART", num_args = 0..=1, default_missing_value = "done")]
    pub range: Option<Range>,
    /// Also count markables that nobody linked: `syntax` for every noun phrase and pronoun of the parse, or a file that has them as mentions
    #[arg(long, value_name = "SOURCE")]
    pub markables: Option<MarkableSource>,
    /// For Krippendorff's alpha: the distance between two annotators' chains for a mention
    #[arg(long, default_value_t, value_parser = choices::<Distance>())]
    pub distance: Distance,
    /// For Krippendorff's alpha: whether a mention's chain includes the mention itself
    #[arg(long, value_name = "WHICH", default_value_t, value_parser = choices::<Chains>())]
    pub chains: Chains,
    /// The random seed for alpha's confidence interval and its shuffled baseline
    #[arg(long, value_name = "N", default_value_t)]
    pub seed: u64,
    /// The rules for disagreements.
    #[serde(flatten)]
    #[command(flatten)]
    pub rules: RuleOptions,
}

impl AgreementArguments {
    /// These options as the library takes them, with the guidelines read.
    pub fn read(&self) -> Result<AgreeOptions> {
        Ok(AgreeOptions {
            by: self.by.clone(),
            distance: self.distance,
            chains: self.chains,
            seed: self.seed,
            rules: self.rules.read()?,
        })
    }

    /// The parts of each document that are compared.
    pub fn coverage(&self) -> Coverage {
        Coverage { range: self.range, is_finished: self.rules.finished }
    }
}
