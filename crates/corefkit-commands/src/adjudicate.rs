//! `adjudicate`

use std::path::{Path, PathBuf};

use corefkit::adjudicate::{Adjudication, Adjudicator, Decision, write_decisions};
use corefkit::disputes::{AlignedAnnotators, PairedAnnotators};
use corefkit::internal::check_annotators;
use corefkit::write::Written;
use corefkit::{Corpus, Error, Input, Monitor, Result};
use serde::Deserialize;

use crate::decisions_file::read_decisions_if_any;
use crate::files::save;
use crate::gold::GoldOptions;
use crate::inputs::read_all;
use crate::job::Job;
use crate::sheet::Sheet;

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
        let options = adjudication.read()?;

        let paired = PairedAnnotators::new(&corpora, parse.as_ref(), &settings)?;
        let aligned = AlignedAnnotators::new(&paired, adjudication.coverage(), monitor)?;
        let adjudicator = Adjudicator::new(&aligned, &options, monitor)?;
        let Settled { gold, mut result, decisions, sheet } =
            self.settle(adjudicator, decisions_path.as_deref(), monitor)?;

        destination.deliver_made_from(&gold, &corpora, input, &mut result.warnings, monitor)?;
        // The decisions are saved before the sheet, so that the choices leave that only once they are safe.
        if !sheet.decisions.is_empty() {
            save_decisions(&decisions, &decisions_path.expect("a sheet has a decisions file"), monitor)?;
        }
        if let Some(path) = &self.items {
            save(path, &Written::File(sheet.write(&result.open)), monitor)?;
        }
        Ok(result)
    }
}

/// All that is to be written.
struct Settled {
    gold: Corpus,
    result: Adjudication,
    /// Those of the decisions file, then the new ones of the sheet.
    decisions: Vec<Decision>,
    /// It is empty if there is none.
    sheet: Sheet,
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

    /// Makes the gold under the decisions at `decisions_path` and the choices in the sheet.
    fn settle(
        &self,
        adjudicator: Adjudicator,
        decisions_path: Option<&Path>,
        monitor: &dyn Monitor,
    ) -> Result<Settled> {
        let mut decisions = match decisions_path {
            Some(path) => read_decisions_if_any(path)?,
            None => Vec::new(),
        };
        let mut documents = adjudicator.settle_all(&decisions, monitor)?;

        // The sheet answers the disputes as they stand under the earlier decisions, so it can be read only now.
        let sheet = match &self.items {
            Some(path) => Sheet::read(path, documents.iter().flat_map(|document| &document.disputes), &decisions)?,
            None => Sheet::default(),
        };
        if !sheet.decisions.is_empty() {
            decisions.extend_from_slice(&sheet.decisions);
            documents = adjudicator.settle_all(&decisions, monitor)?;
        }

        let (gold, mut result) = adjudicator.sum(documents, &decisions);
        result.warnings.extend_from_slice(&sheet.warnings);
        if !decisions.is_empty() {
            result.decisions = decisions_path.map(|path| path.display().to_string());
        }
        result.items = self.items.as_ref().map(|path| path.display().to_string());
        Ok(Settled { gold, result, decisions, sheet })
    }
}

/// Keeps the comments of the file that is there.
fn save_decisions(decisions: &[Decision], path: &Path, monitor: &dyn Monitor) -> Result<()> {
    // Before the first decision, there is no file.
    let before = std::fs::read_to_string(path).unwrap_or_default();
    save(path, &Written::File(write_decisions(decisions, &before)), monitor)
}
