//! The options that say how a gold standard is made.

use std::path::PathBuf;

use corefkit::Result;
use corefkit::adjudicate::{AdjudicateOptions, Method};
use corefkit::disputes::Coverage;
use serde::Deserialize;

use super::choices::choices;
use super::rules::RuleOptions;

/// How a gold standard is made.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None, next_help_heading = "Adjudication")]
pub struct AdjudicationArguments {
    /// The file that records your decisions, which override the annotators' votes [default: OUT.decisions.toml; if that is missing, gold.conllu uses the decisions of a gold.jsonl beside it]
    #[arg(long, value_name = "FILE")]
    pub decisions: Option<PathBuf>,
    /// How the links of three or more annotators are combined into entities
    #[arg(long, default_value_t, value_parser = choices::<Method>())]
    pub method: Method,
    /// The rules for disagreements.
    #[serde(flatten)]
    #[command(flatten)]
    pub rules: RuleOptions,
}

impl AdjudicationArguments {
    /// These options as the library takes them, with the guidelines read.
    pub fn read(&self) -> Result<AdjudicateOptions> {
        Ok(AdjudicateOptions { method: self.method, rules: self.rules.read()? })
    }

    /// The parts of each document on which the annotators vote.
    pub fn coverage(&self) -> Coverage {
        Coverage { range: None, is_finished: self.rules.finished }
    }
}
