//! `score`

use serde::Deserialize;

use super::{Html, Job};
use crate::analysis::view::View;
use crate::options::{InputOptions, MeasureOptions, SideOptions};
use crate::settings::Scope;
use crate::{Corpus, Error, Input, Monitor, Result, Scoring, Settings};

/// Scores a response against a key.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Score {
    /// Where to write a report.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub html: Html,
    /// What to measure.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub measures: MeasureOptions,
    /// How to read.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: InputOptions,
    /// How to read one side.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub sides: SideOptions,
}

impl Score {
    /// Reads a key and from one to `most` responses, with the settings to score them under.
    pub fn read(&self, inputs: &[Input], most: usize, monitor: &dyn Monitor) -> Result<(Vec<Corpus>, Settings)> {
        self.read_under(self.measures.settings(&self.input, monitor)?, inputs, most, monitor)
    }

    pub(super) fn read_under(
        &self,
        settings: Settings,
        inputs: &[Input],
        most: usize,
        monitor: &dyn Monitor,
    ) -> Result<(Vec<Corpus>, Settings)> {
        if !(2..=most.saturating_add(1)).contains(&inputs.len()) {
            return Err(Error::usage("a key and a response are needed", "name the key first"));
        }
        if self.html.html.is_some() && settings.scope == Scope::Corpus {
            return Err(Error::usage(
                "the report shows entities within documents",
                "leave out --html or --scope corpus",
            ));
        }
        self.html.check(inputs)?;
        let corpora = self.sides.read(inputs, &self.input.read_options_for(&settings), monitor)?;
        let settings = settings.noting_links(&corpora);
        Ok((corpora, settings))
    }
}

impl Job for Score {
    type Output = Scoring;

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Scoring> {
        let (corpora, settings) = self.read(inputs, 1, monitor)?;
        let scoring = self.input.accept(crate::score(&corpora[0], &corpora[1], &settings, monitor)?)?;
        self.html.save(&scoring, monitor, || View::of_responses(&corpora, &settings, monitor))?;
        // Another thread frees them while the result is shown.
        rayon::spawn(move || drop(corpora));
        Ok(scoring)
    }
}
