//! `check` and `stats`

use serde::Deserialize;

use super::Job;
use crate::options::{InputOptions, read_all};
use crate::{Input, Monitor, Result, Settings, describe};

/// Finds every problem in some annotations.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Check {
    /// How to read.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: InputOptions,
}

impl Job for Check {
    type Output = describe::Check;

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<describe::Check> {
        self.input.refuse_grammar("check")?;
        let mut check = describe::check(inputs, &self.input.read_options_for(&Settings::default()), monitor)?;
        if self.input.strict {
            check.errors.append(&mut check.warnings);
        }
        Ok(check)
    }
}

/// Counts what some annotations hold.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Stats {
    /// Also count each document on its own
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    pub per_document: bool,
    /// How to read.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: InputOptions,
}

impl Job for Stats {
    type Output = describe::Stats;

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<describe::Stats> {
        let mut reading = self.input.read_options();
        reading.extras.original = false;
        let corpora = read_all(inputs, &reading, monitor)?;
        let settings = Settings { per_document: self.per_document, ..self.input.settings(monitor)? };
        self.input.accept(describe::stats(&corpora, &settings.noting_links(&corpora), monitor)?)
    }
}
