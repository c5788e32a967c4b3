//! `agree`

use serde::Deserialize;

use super::{Html, Job};
use crate::agreement::{AgreeOptions, Agreement};
use crate::analysis::view::View;
use crate::options::{InputOptions, MeasureOptions};
use crate::{Input, Monitor, ReadOptions, Result, Role};

/// Measures agreement between annotators.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Agree {
    /// Where to write a report.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub html: Html,
    /// How agreement is measured.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub agreement: AgreeOptions,
    /// How to read.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: InputOptions,
    /// What to measure for each pair.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub measures: MeasureOptions,
}

impl Job for Agree {
    type Output = Agreement;

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Agreement> {
        self.html.check(inputs)?;
        let settings = self.measures.settings(&self.input, monitor)?;
        let mut reading = self.input.read_options_for(&settings);
        (reading.extras.tags, reading.extras.parse_bits) = (true, true);
        reading.is_compared = true;
        let corpora = crate::options::read_all(inputs, &reading, monitor)?;
        let settings = settings.noting_links(&corpora);
        // The file of markables is often in another format than the annotations, and has its entities elsewhere.
        let markables_reading = ReadOptions { role: Role::Key, format: None, field: None, ..reading };
        let options = AgreeOptions { markables_reading, ..self.agreement.clone() };
        let mut agreement = self.input.accept(crate::agree(&corpora, &settings, &options, monitor)?)?;
        agreement.lists_metrics |= self.measures.metrics.is_some();
        let view = || View::of_annotators(&corpora, &agreement, (&settings, &self.agreement), monitor);
        self.html.save(&agreement, monitor, view).map(|()| agreement)
    }
}
