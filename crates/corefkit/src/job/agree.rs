//! `agree`

use serde::Deserialize;

use super::html::Html;
use super::job::Job;
use super::options::{AgreementOptions, InputOptions, MarkableSource, MeasureOptions};
use super::reading::read_all;
use crate::agreement::Agreement;
use crate::analysis::view::View;
use crate::disputes::{AlignedAnnotators, Markables, PairedAnnotators, check_annotators};
use crate::settings::{Metrics, Wanted};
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
    pub agreement: AgreementOptions,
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
        let corpora = read_all(inputs, &reading, monitor)?;
        check_annotators(&corpora)?;
        let options = self.agreement.read()?;

        let mut paired = PairedAnnotators::new(&corpora, parse.as_ref(), &settings)?;
        paired.keep_shared_documents()?;
        self.add_markables(&mut paired, reading, monitor)?;
        let aligned = AlignedAnnotators::new(&paired, self.agreement.coverage(), monitor)?;

        let mut agreement = Agreement::measure(&aligned, &options, monitor)?;
        self.input.check_strict(&agreement.warnings)?;
        agreement.per_document = self.measures.per_document;
        agreement.lists_metrics = self.measures.metrics.is_some() || settings.metrics != Metrics::default();
        if self.html.is_wanted() {
            self.html.save(&agreement, &View::of_annotators(&aligned, &agreement, monitor)?, monitor)?;
        }
        Ok(agreement)
    }
}

impl Agree {
    /// Adds what `--markables` names, if anything. `reading` is how the annotations were read.
    fn add_markables(
        &self,
        paired: &mut PairedAnnotators,
        mut reading: ReadOptions,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        match &self.agreement.markables {
            None => Ok(()),
            Some(MarkableSource::Syntax) => paired.add_markables(Markables::Syntax, monitor),
            Some(MarkableSource::File(path)) => {
                // The file is often in another format than the annotations, and has its entities elsewhere.
                reading.role = Role::Key;
                reading.format = None;
                reading.field = None;
                let corpus = crate::read(&Input::path(path), &reading, monitor)?;
                paired.add_markables(Markables::Corpus(&corpus), monitor)
            }
        }
    }
}
