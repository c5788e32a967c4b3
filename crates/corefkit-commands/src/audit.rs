//! `audit`

use corefkit::analysis::audit::{self, audit};
use corefkit::settings::Wanted;
use corefkit::{Error, Input, Monitor, Result, Role};
use corefkit_report::view::View;
use serde::Deserialize;

use crate::html::Html;
use crate::inputs::read_one;
use crate::job::Job;
use crate::options::{InputOptions, MeasureOptions, refuse_given};

/// Finds how indulgent each measure is on one key.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Audit {
    /// Where to write a report.
    #[serde(flatten)]
    #[command(flatten)]
    pub html: Html,
    /// What to measure.
    #[serde(flatten)]
    #[command(flatten)]
    pub measures: MeasureOptions,
    /// The random seed for the random and the damaged responses
    #[serde(default)]
    #[arg(long, value_name = "N", default_value_t)]
    pub seed: u64,
    /// How to read.
    #[serde(flatten)]
    #[command(flatten)]
    pub input: InputOptions,
}

impl Audit {
    /// The responses that are tried have the key's own mentions, and are scored over all documents at once.
    fn refuse_matching(&self) -> Result<()> {
        let measures = &self.measures;
        let options = [
            ("--match", measures.matching.is_some()),
            ("--mentions", measures.mentions != Default::default()),
            ("--zeros", measures.zeros != Default::default()),
            ("--readings", measures.readings != Default::default()),
            ("--split-antecedents", measures.split_antecedents),
            ("--per-document", measures.per_document),
        ];
        refuse_given("audit", &options)
    }
}

impl Job for Audit {
    type Output = audit::Audit;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<audit::Audit> {
        let [input] = inputs else { return Err(Error::usage("one key is needed", "put several files in a folder")) };
        self.refuse_matching()?;
        self.html.check(inputs)?;
        let settings = self.measures.settings(&self.input);
        let parse = self.input.read_parse(monitor)?;
        let mut options = self.input.read_options_for(Wanted { profiles: true, ..settings.wanted() });
        options.role = Role::Key;
        let key = read_one(input, &options, monitor)?;
        let mut audit = audit(&key, parse.as_ref(), &settings, self.seed, monitor)?;
        self.input.check_strict(&audit.warnings)?;
        if self.html.is_wanted() {
            self.html.save(&mut audit, self.page_options(0), &View::default(), monitor)?;
        }
        Ok(audit)
    }
}
