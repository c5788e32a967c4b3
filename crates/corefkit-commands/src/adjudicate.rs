//! `adjudicate`

use std::path::PathBuf;

use corefkit::adjudicate::{Adjudication, Adjudicator};
use corefkit::disputes::{AlignedAnnotators, PairedAnnotators};
use corefkit::internal::check_annotators;
use corefkit::{Error, Input, Monitor, Result};
use serde::Deserialize;

use crate::decisions_file::DecisionStore;
use crate::gold::GoldOptions;
use crate::inputs::read_all;
use crate::job::Job;

/// Makes one gold standard from several annotations.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Adjudicate {
    /// Write the open disagreements to this CSV file; fill in its `choice` column and run the command again to apply your choices
    #[arg(long, value_name = "FILE", help_heading = "Adjudication")]
    pub items: Option<PathBuf>,
    /// The gold standard.
    #[serde(flatten)]
    #[command(flatten)]
    pub gold: GoldOptions,
}

impl Job for Adjudicate {
    type Output = Adjudication;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Adjudication> {
        let GoldOptions { destination, adjudication, input } = &self.gold;
        let decisions_path = self.gold.check(inputs, self.items.as_deref())?;
        self.check_named_decisions()?;

        let mut read_options = input.read_options();
        read_options.is_compared = true;
        let corpora = read_all(inputs, &read_options, monitor)?;
        check_annotators(&corpora)?;
        let settings = input.settings();
        let parse = input.read_parse(monitor)?;
        let options = adjudication.read(decisions_path.as_deref())?;

        let paired = PairedAnnotators::new(&corpora, parse.as_ref(), &settings)?;
        let aligned = AlignedAnnotators::new(&paired, adjudication.coverage(), monitor)?;
        let adjudicator = Adjudicator::new(&aligned, &options, monitor)?;
        let store = decisions_path.as_deref().map(DecisionStore::open).transpose()?;
        let decisions = store.as_ref().map_or(&[][..], |store| store.file.decisions());
        let (gold, mut result) = adjudicator.sum(adjudicator.settle_all(decisions, monitor)?, decisions);
        if !decisions.is_empty() {
            result.decisions = decisions_path.map(|path| path.display().to_string());
        }
        destination.deliver_made_from(&gold, &corpora, input, &mut result.warnings, monitor)?;
        Ok(result)
    }
}

impl Adjudicate {
    /// A file that `--decisions` names must exist, unless the choices of a sheet may begin it.
    fn check_named_decisions(&self) -> Result<()> {
        if let Some(path) = &self.gold.adjudication.decisions
            && self.items.is_none()
            && !path.exists()
        {
            return Err(Error::usage(format!("there is no decisions file `{}`", path.display()), "check its name"));
        }
        Ok(())
    }
}
