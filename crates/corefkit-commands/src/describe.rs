//! `check` and `stats`

use corefkit::settings::Wanted;
use corefkit::{Input, Monitor, Result, describe};
use serde::Deserialize;

use crate::Job;
use crate::inputs::read_all;
use crate::options::InputOptions;

/// Finds every problem in some annotations.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Check {
    /// How to read.
    #[serde(flatten)]
    #[command(flatten)]
    pub input: InputOptions,
}

impl Job for Check {
    type Output = describe::Check;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<describe::Check> {
        self.input.refuse_grammar("check")?;
        let options = self.input.read_options_for(Wanted::default());
        let mut check = describe::check(inputs, &options, monitor)?;
        if self.input.strict {
            check.errors.append(&mut check.warnings);
        }
        Ok(check)
    }
}

/// Counts what some annotations hold.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Stats {
    /// Also count each document on its own
    #[serde(default)]
    #[arg(long)]
    pub per_document: bool,
    /// How to read.
    #[serde(flatten)]
    #[command(flatten)]
    pub input: InputOptions,
}

impl Job for Stats {
    type Output = describe::Stats;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<describe::Stats> {
        let mut read_options = self.input.read_options();
        read_options.layers.original = false;
        let corpora = read_all(inputs, &read_options, monitor)?;
        let parse = self.input.read_parse(monitor)?;
        let stats = describe::stats(&corpora, parse.as_ref(), &self.input.settings(), self.per_document, monitor)?;
        self.input.check_strict(&stats.warnings)?;
        Ok(stats)
    }
}
