//! The start of a sitting: from the annotations and the decisions to a gold that can be served.

use std::collections::HashSet;

use corefkit::adjudicate::Adjudicator;
use corefkit::disputes::{AlignedAnnotators, PairedAnnotators};
use corefkit::{Code, Id, IdVec, Monitor, Result};
use corefkit_commands::spelling::Messages;
use corefkit_commands::{AnnotateInputs, DecisionStore, GoldOptions, guidelines_beside};

use super::Gold;
use super::document::GoldDocument;
use super::guidelines_file::GuidelinesFile;
use super::history::History;
use super::output::{GoldWriter, InputTimes};
use crate::project::{DocumentKey, Saver, Saving};

/// Makes the gold of the several corpora of `inputs`, writes it, and hands it to `serve`.
pub fn open<T>(
    job: &GoldOptions,
    inputs: &AnnotateInputs,
    monitor: &dyn Monitor,
    serve: impl for<'a> FnOnce(Gold<'a>, Saver<GoldWriter<'a>>) -> Result<T>,
) -> Result<T> {
    let input_times = InputTimes::of(&inputs.corpora);
    let settings = job.input.settings();
    let paired = PairedAnnotators::new(&inputs.corpora, inputs.parse.as_ref(), &settings)?;
    let aligned = AlignedAnnotators::new(&paired, job.adjudication.coverage(), monitor)?;
    let adjudicator = Adjudicator::new(&aligned, &inputs.adjudication, monitor)?;
    let mut store = DecisionStore::open(&inputs.decisions)?;
    let settled = adjudicator.settle_all(store.file.decisions(), monitor)?;
    if let Some(wordless) = settled.iter().find(|settled| !settled.document.text().has_words()) {
        return Err(AnnotateInputs::no_words(&wordless.document).into());
    }
    let (corpus, result) = adjudicator.sum(settled.clone(), store.file.decisions());
    let mut warnings = result.warnings;
    job.input.check_strict(&warnings)?;
    // The list of items shows these, and they go when they are decided.
    let of_items = settled.iter().flat_map(|settled| &settled.warnings);
    let of_items = of_items.filter(|warning| matches!(warning.code, Code::StaleDecision | Code::ConflictingDecisions));
    let shown_as_items: HashSet<&String> = of_items.map(|warning| &warning.message).collect();
    warnings.retain(|warning| !shown_as_items.contains(&warning.message));
    store.file.take_in(&settled);

    let writer = GoldWriter { destination: &job.destination, corpus, inputs: input_times };
    let delivered = writer.write_first(&inputs.corpora, store.exists(), &mut warnings)?;
    if !store.exists() {
        store.save(monitor)?;
    }
    warnings.spell_flags();

    let numbered = settled.into_iter().enumerate().collect();
    let documents: IdVec<DocumentKey, GoldDocument> = monitor
        .map("preparing", numbered, |(number, settled)| {
            Ok(GoldDocument::new(DocumentKey::from_index(number), settled))
        })?
        .into();
    let history = History::of_stored(&store.file, &documents);
    let last_decided = history.done.last().map(|step| step.splices[0].document);
    let guidelines = job.adjudication.rules.guidelines.clone().unwrap_or_else(|| guidelines_beside(&inputs.decisions));
    let gold = Gold {
        job,
        inputs,
        adjudicator,
        current: last_decided.unwrap_or_default(),
        documents,
        store,
        guidelines: GuidelinesFile::open(guidelines)?,
        history,
        revision: 0,
        saving: Saving::new(&job.destination.output, "the decisions file", Ok(delivered)),
        warnings,
    };
    serve(gold, Saver::new(writer))
}
