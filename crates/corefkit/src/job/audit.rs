//! `audit`

use serde::Deserialize;

use super::{Html, Job};
use crate::analysis::audit::{self, audit};
use crate::analysis::view::View;
use crate::options::{InputOptions, MeasureOptions, read_one, refuse_given};
use crate::{Error, Input, Monitor, ReadOptions, Result, Role, Settings};

/// Finds how indulgent each measure is on one key.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Audit {
    /// Where to write a report.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub html: Html,
    /// What to measure.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub measures: MeasureOptions,
    /// The seed of the random responses and of the damage
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t))]
    pub seed: u64,
    /// How to read.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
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

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<audit::Audit> {
        let [input] = inputs else { return Err(Error::usage("one key is needed", "put several files in a folder")) };
        self.refuse_matching()?;
        self.html.check(inputs)?;
        let settings = Settings { profiles: true, ..self.measures.settings(&self.input, monitor)? };
        let key = read_one(input, &ReadOptions { role: Role::Key, ..self.input.read_options_for(&settings) }, monitor)?;
        let settings = settings.noting_links(std::slice::from_ref(&key));
        let audit = self.input.accept(audit(&key, &settings, self.seed, monitor)?)?;
        self.html.save(&audit, monitor, || Ok(View::default())).map(|()| audit)
    }
}
