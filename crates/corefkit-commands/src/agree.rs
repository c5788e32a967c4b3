//! `agree`

use corefkit::agreement::Agreement;
use corefkit::disputes::{AlignedAnnotators, Markables, PairedAnnotators};
use corefkit::internal::check_annotators;
use corefkit::settings::Wanted;
use corefkit::{Input, Monitor, ReadOptions, Result, Role};
use corefkit_report::PageOptions;
use corefkit_report::view::View;
use serde::Deserialize;

use crate::html::Html;
use crate::inputs::read_all;
use crate::job::Job;
use crate::options::{AgreementArguments, InputOptions, MarkableSource, MeasureOptions};

/// Measures agreement between annotators.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Agree {
    /// Where to write a report.
    #[serde(flatten)]
    #[command(flatten)]
    pub html: Html,
    /// How agreement is measured.
    #[serde(flatten)]
    #[command(flatten)]
    pub agreement: AgreementArguments,
    /// How to read.
    #[serde(flatten)]
    #[command(flatten)]
    pub input: InputOptions,
    /// What to measure for each pair.
    #[serde(flatten)]
    #[command(flatten)]
    pub measures: MeasureOptions,
}

impl Job for Agree {
    type Output = Agreement;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Agreement> {
        self.html.check(inputs)?;
        let settings = self.measures.settings(&self.input);
        let parse = self.input.read_parse(monitor)?;
        let mut read_options = self.input.read_options_for(Wanted { profiles: true, ..settings.wanted() });
        read_options.is_compared = true;
        let corpora = read_all(inputs, &read_options, monitor)?;
        check_annotators(&corpora)?;
        let options = self.agreement.read()?;

        let mut paired = PairedAnnotators::new(&corpora, parse.as_ref(), &settings)?;
        paired.keep_shared_documents()?;
        self.add_markables(&mut paired, read_options, monitor)?;
        let aligned = AlignedAnnotators::new(&paired, self.agreement.coverage(), monitor)?;

        let mut agreement = Agreement::measure(&aligned, &options, monitor)?;
        self.input.check_strict(&agreement.warnings)?;
        if self.html.is_wanted() {
            let view = View::of_annotators(&aligned, &agreement, monitor)?;
            self.html.save(&mut agreement, self.page_options(0), &view, monitor)?;
        }
        Ok(agreement)
    }

    fn page_options(&self, top: usize) -> PageOptions {
        PageOptions { top, lists_all: self.measures.per_document, lists_metrics: self.measures.metrics.is_some() }
    }
}

impl Agree {
    /// Adds what `--markables` names, if anything. `read_options` is how the annotations were read.
    fn add_markables(
        &self,
        paired: &mut PairedAnnotators,
        mut read_options: ReadOptions,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        match &self.agreement.markables {
            None => Ok(()),
            Some(MarkableSource::Syntax) => paired.add_markables(Markables::Syntax, monitor),
            Some(MarkableSource::File(path)) => {
                // The file is often in another format than the annotations, and has its entities elsewhere.
                read_options.role = Role::Key;
                read_options.format = None;
                read_options.field = None;
                let corpus = corefkit::read(&Input::path(path), &read_options, monitor)?;
                paired.add_markables(Markables::Corpus(&corpus), monitor)
            }
        }
    }
}
