//! `agree`

use serde::Deserialize;

use super::options::{InputOptions, MeasureOptions};
use super::{Html, Job};
use crate::agreement::{AgreeOptions, Agreement};
use crate::analysis::view::View;
use crate::settings::Wanted;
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
        let settings = self.measures.settings(&self.input);
        let parse = self.input.read_parse(monitor)?;
        let mut reading = self.input.read_options_for(Wanted { profiles: true, ..settings.wanted() });
        reading.is_compared = true;
        let corpora = super::reading::read_all(inputs, &reading, monitor)?;
        // The file of markables is often in another format than the annotations, and has its entities elsewhere.
        let markables_reading = ReadOptions { role: Role::Key, format: None, field: None, ..reading };
        let options = AgreeOptions { markables_reading, ..self.agreement.clone() };
        let mut agreement = crate::agree(&corpora, parse.as_ref(), &settings, &options, monitor)?;
        self.input.check_strict(&agreement.warnings)?;
        agreement.per_document = self.measures.per_document;
        agreement.lists_metrics |= self.measures.metrics.is_some();
        if self.html.is_wanted() {
            let view =
                View::of_annotators(&corpora, parse.as_ref(), &agreement, (&settings, &self.agreement), monitor)?;
            self.html.save(&agreement, &view, monitor)?;
        }
        Ok(agreement)
    }
}
