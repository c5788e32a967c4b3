//! Opens the work that corefkit 0.2.0 stored for one input: a decisions file, which quotes the words of each edit.
//!
//! It is read once, and left as it is. From then on the journal has the work.

use corefkit::adjudicate::{Adjudicator, Decision};
use corefkit::disputes::{AlignedAnnotators, PairedAnnotators};
use corefkit::model::{Draft, Text};
use corefkit::write::write;
use corefkit::{Code, Corpus, Diagnostic, Format, Input, Log, Monitor, ReadOptions, Result};
use corefkit_commands::files::Existing;
use corefkit_commands::files::receipt::Checksums;
use corefkit_commands::{AnnotateInputs, DecisionStore, GoldOptions};

use super::output::OnForeignFiles;

pub struct DecidedWork {
    /// The documents that have decisions, as those leave them.
    pub corpus: Corpus,
    /// What to do about the output that 0.2.0 wrote.
    pub on_old_output: OnForeignFiles,
}

impl DecidedWork {
    /// Nothing if there is no decisions file.
    pub fn read(
        job: &GoldOptions,
        inputs: &AnnotateInputs,
        log: &mut Log,
        monitor: &dyn Monitor,
    ) -> Result<Option<Self>> {
        let path = &inputs.decisions;
        if !path.exists() {
            if job.adjudication.decisions.is_some() {
                let problem =
                    Diagnostic::new(Code::Ignored, "with one input, the work is kept in a journal, not in --decisions");
                log.warnings.push(problem.remedy("leave it out"));
            }
            return Ok(None);
        }
        let store = DecisionStore::open(path)?;
        let decisions = store.file.decisions();
        let (mut corpus, mut warnings) = replay(decisions, job, inputs, monitor)?;
        let output = &job.destination.output;
        let (written, _) = write(&corpus, job.destination.target()?, monitor)?;
        let is_as_decided = Existing::compared_with(output, &written, Checksums::new()).at_risk.is_empty();

        // A decision is stale once a word near it is corrected. The output still has its effect, and its text.
        if !warnings.is_empty()
            && !is_as_decided
            && let Ok(stored) = corefkit::read(&Input::path(output), &ReadOptions::default(), monitor)
        {
            corpus = stored;
            warnings.clear();
        }
        corpus.documents.retain(|document| decisions.iter().any(|decision| decision.document == document.name.plain()));
        let on_old_output = if is_as_decided { OnForeignFiles::Replace } else { OnForeignFiles::KeepCopy };
        log.warnings.append(&mut warnings);
        Ok(Some(Self { corpus, on_old_output }))
    }
}

/// The input after `decisions`, and a warning for each that no longer fits.
fn replay(
    decisions: &[Decision],
    job: &GoldOptions,
    inputs: &AnnotateInputs,
    monitor: &dyn Monitor,
) -> Result<(Corpus, Vec<Diagnostic>)> {
    let corpora: Vec<Corpus> = inputs.corpora.iter().map(cut_as_released).collect::<Result<_>>()?;
    let settings = job.input.settings();
    let paired = PairedAnnotators::new(&corpora, inputs.parse.as_ref(), &settings)?;
    let aligned = AlignedAnnotators::new(&paired, job.adjudication.coverage(), monitor)?;
    let adjudicator = Adjudicator::new(&aligned, &inputs.adjudication, monitor)?;
    let (corpus, mut result) = adjudicator.sum(adjudicator.settle_all(decisions, monitor)?, decisions);
    result.warnings.retain(|warning| warning.code == Code::StaleDecision);
    Ok((corpus, result.warnings))
}

/// The decisions count the words of a plain text as 0.2.0 cut them: at every punctuation mark.
fn cut_as_released(input: &Corpus) -> Result<Corpus> {
    let mut corpus = input.clone();
    for document in corpus.documents.iter_mut().filter(|document| document.format() == Some(Format::Text)) {
        let text = Text::from_running(document.text().content().into(), []);
        let draft = Draft { place: document.place.clone(), ..Draft::new(document.name.clone(), text) };
        *document = draft.finish(&mut Log::default())?;
    }
    Ok(corpus)
}
