//! The options that say how a gold standard is made.

use std::path::{Path, PathBuf};

use corefkit::adjudicate::{AdjudicateOptions, Method};
use corefkit::disputes::Coverage;
use corefkit::{Error, Input, Result};
use serde::Deserialize;

use super::choices::choices;
use super::rules::RuleOptions;
use crate::decisions_file::guidelines_beside;
use crate::files::check_not_an_input;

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
    ///
    /// If none are named, they are those beside the `decisions`, if there are any.
    pub fn read(&self, decisions: Option<&Path>) -> Result<AdjudicateOptions> {
        let mut rules = self.rules.clone();
        if let Some(beside) = decisions.map(guidelines_beside).filter(|path| path.exists()) {
            let named = rules.guidelines.get_or_insert(beside.clone());
            if check_not_an_input(&beside, [&Input::path(&*named)]).is_ok() {
                let message =
                    format!("`{}` has rules for this gold, which --guidelines would leave out", beside.display());
                return Err(Error::usage(message, "move its [[rules]] to your guidelines, and delete it"));
            }
        }
        Ok(AdjudicateOptions { method: self.method, rules: rules.read()? })
    }

    /// The parts of each document on which the annotators vote.
    pub fn coverage(&self) -> Coverage {
        Coverage { range: None, is_finished: self.rules.finished }
    }
}
