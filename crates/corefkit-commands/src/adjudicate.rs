//! `adjudicate`

use std::path::PathBuf;

use corefkit::adjudicate::{AdjudicatedDocument, Adjudication, Adjudicator, Decision, DecisionsFile};
use corefkit::disputes::{AlignedAnnotators, PairedAnnotators};
use corefkit::internal::check_annotators;
use corefkit::{Error, Input, Monitor, Result};
use serde::Deserialize;

use crate::decisions_file::DecisionStore;
use crate::gold::GoldOptions;
use crate::inputs::read_all;
use crate::job::Job;
use crate::sheet::Sheet;

/// Makes one gold standard from several annotations.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Adjudicate {
    /// Write the open disagreements to this spreadsheet, a .xlsx or CSV file; fill in its `choice` column and run the command again to apply your choices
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
        let mut sheet = self.items.as_deref().map(Sheet::read).transpose()?;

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
        let mut store = decisions_path.as_deref().map(DecisionStore::open).transpose()?;
        let mut documents = adjudicator.settle_all(decisions_in(store.as_ref()), monitor)?;
        let mut has_new_decisions = false;
        if let (Some(sheet), Some(store)) = (&mut sheet, &mut store) {
            has_new_decisions = apply_sheet(sheet, &adjudicator, &mut documents, &mut store.file, monitor)?;
        }
        let sheet_warnings = sheet.as_ref().map_or(Vec::new(), |sheet| sheet.warnings.clone());
        let next_sheet = sheet.map(|sheet| sheet.into_next(&documents)).transpose()?;

        let decisions = decisions_in(store.as_ref());
        let (gold, mut result) = adjudicator.sum(documents, decisions);
        result.warnings.extend(sheet_warnings);
        result.items = self.items.as_ref().map(|path| path.display().to_string());
        if !decisions.is_empty() {
            result.decisions = decisions_path.map(|path| path.display().to_string());
        }
        destination.deliver_made_from(&gold, &corpora, input, &mut result.warnings, monitor)?;
        // The decisions are saved before the sheet, so that the choices leave that only once they are safe.
        if has_new_decisions {
            store.as_mut().expect("a sheet has a decisions file").save(monitor)?;
        }
        if let Some(next_sheet) = next_sheet {
            result.warnings.extend(next_sheet.save(monitor)?);
        }
        Ok(result)
    }
}

fn decisions_in(store: Option<&DecisionStore>) -> &[Decision] {
    store.map_or(&[], |store| store.file.decisions())
}

/// Adds what is new in `sheet` to `file`, and settles `documents` again. It tells whether anything was new.
fn apply_sheet(
    sheet: &mut Sheet,
    adjudicator: &Adjudicator,
    documents: &mut Vec<AdjudicatedDocument>,
    file: &mut DecisionsFile,
    monitor: &dyn Monitor,
) -> Result<bool> {
    let responses = sheet.take_responses(adjudicator, documents, monitor)?;
    if responses.is_empty() {
        return Ok(false);
    }
    let answered = monitor.map("answering", responses.into_iter().collect(), |(number, responses)| {
        Ok((number, adjudicator.respond(number, &documents[number], &responses)?))
    })?;
    for (number, document) in answered {
        documents[number] = document;
    }
    file.take_in(documents.iter());
    // This is the gold that the next run will make, with the warnings on the corpus as a whole.
    *documents = adjudicator.settle_all(file.decisions(), monitor)?;
    Ok(true)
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
