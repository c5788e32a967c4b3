//! The state that the page of adjudication shows, and each change to it.

use std::path::PathBuf;

use corefkit::adjudicate::{
    AdjudicatedDispute, AdjudicatedDocument, Adjudicator, Anchor, Decision, Status, write_decisions,
};
use corefkit::disputes::{AlignedAnnotators, PairedAnnotators};
use corefkit::internal::costliest_first;
use corefkit::model::Span;
use corefkit::write::{Written, write};
use corefkit::{Code, Corpus, Diagnostic, Error, Monitor, Result, Settings};
use corefkit_commands::files::{Existing, Replaces, receipt, save};
use corefkit_commands::spelling::{Messages, with_flags};
use corefkit_commands::{AnnotateInputs, GoldOptions, read_decisions_if_any};
use corefkit_report::view::{DocumentView, WordSpan};

use super::messages::{Call, Change, Details, DocumentEntry, Edit, OpenItem, Reply, Screen};

/// A gold standard that is being edited. The decisions file is its memory, and the output follows from that.
pub struct Editor<'a> {
    job: &'a GoldOptions,
    corpora: &'a [Corpus],
    settings: &'a Settings,
    adjudicator: Adjudicator<'a>,
    path: PathBuf,
    decisions: Vec<Decision>,
    /// The decisions file as it was last seen.
    stored: Option<Vec<u8>>,
    gold: Corpus,
    /// For each document, its open items with the costliest first, and its warnings.
    open: Vec<(Vec<AdjudicatedDispute>, Vec<Diagnostic>)>,
    /// What was doubtful at the start.
    pub warnings: Vec<Diagnostic>,
    loss: Option<Diagnostic>,
    /// The number of changes so far.
    revision: u64,
}

fn open_items(settled: &AdjudicatedDocument) -> (Vec<AdjudicatedDispute>, Vec<Diagnostic>) {
    let open =
        costliest_first(settled.disputes.iter().filter(|dispute| dispute.status == Status::Open).cloned().collect());
    (open, settled.warnings.iter().filter(|warning| warning.code == Code::StaleDecision).cloned().collect())
}

/// Hands `serve` an editor of the gold standard of the inputs that were `read`.
pub fn open<T>(
    job: &GoldOptions,
    read: &AnnotateInputs,
    monitor: &dyn Monitor,
    serve: impl FnOnce(Editor) -> Result<T>,
) -> Result<T> {
    let path = read.decisions.clone();
    let settings = job.input.settings();
    let paired = PairedAnnotators::new(&read.corpora, read.parse.as_ref(), &settings)?;
    let aligned = AlignedAnnotators::new(&paired, job.adjudication.coverage(), monitor)?;
    let adjudicator = Adjudicator::new(&aligned, &read.adjudication, monitor)?;
    let stored = std::fs::read(&path).ok();
    let decisions = read_decisions_if_any(&path)?;
    let settled = adjudicator.settle_all(&decisions, monitor)?;
    let open = settled.iter().map(open_items).collect();
    let (gold, result) = adjudicator.sum(settled, &decisions);
    if let Some(document) = gold.documents.iter().find(|document| !document.text().has_words()) {
        return Err(AnnotateInputs::no_words(document).into());
    }
    job.input.check_strict(&result.warnings)?;
    let mut editor = Editor {
        job,
        corpora: &read.corpora,
        settings: &settings,
        adjudicator,
        path,
        decisions,
        stored,
        gold,
        open,
        warnings: result.warnings,
        loss: None,
        revision: 0,
    };
    editor.start(monitor)?;
    editor.warnings.spell_flags();
    serve(editor)
}

impl Editor<'_> {
    fn written(&mut self, monitor: &dyn Monitor) -> Result<Written> {
        let (written, loss) = write(&self.gold, self.job.destination.target()?, monitor)?;
        self.loss = loss.map(|loss| loss.warning);
        Ok(written)
    }

    /// An output that is not what would be written anyway may be someone's work. Without decisions to resume from,
    /// that is refused. With them, as after an annotator's revision, a copy is kept.
    fn start(&mut self, monitor: &dyn Monitor) -> Result<()> {
        let written = self.written(monitor)?;
        let destination = &self.job.destination;
        let existing = Existing::at(&destination.output, &written, Replaces::GoldOnly);
        let is_at_risk = !existing.at_risk.is_empty() && !destination.force;
        if is_at_risk && self.stored.is_none() {
            let message = format!(
                "`{}` already exists, and the editor cannot resume it without `{}`",
                destination.output.display(),
                self.path.display()
            );
            return Err(Error::usage(message, "to edit that file, give it as the input and choose another output"));
        }
        // An annotator's own output has decisions beside it too.
        let keeps_copy = is_at_risk && destination.holds_gold_of(self.corpora, monitor);
        destination.refuse_to_harm(&existing, keeps_copy)?;
        if keeps_copy {
            self.warnings.push(destination.keep_copy(&existing)?);
        }
        if self.stored.is_none() {
            self.store(Vec::new(), monitor)?;
        }
        self.save(&written, monitor)?;
        self.warnings.extend(destination.remove_outdated(&existing)?);
        Ok(())
    }

    fn save(&self, written: &Written, monitor: &dyn Monitor) -> Result<()> {
        let output = &self.job.destination.output;
        save(output, written, monitor)?;
        receipt::issue(output, written, true);
        Ok(())
    }

    fn store(&mut self, decisions: Vec<Decision>, monitor: &dyn Monitor) -> Result<()> {
        if std::fs::read(&self.path).ok() != self.stored {
            let message = format!("another program has changed `{}`", self.path.display());
            return Err(Error::usage(message, "start the editor again, to take its changes in"));
        }
        let text = write_decisions(&decisions, &String::from_utf8_lossy(self.stored.as_deref().unwrap_or_default()));
        save(&self.path, &Written::File(text.clone()), monitor)?;
        (self.stored, self.decisions) = (Some(text.into_bytes()), decisions);
        Ok(())
    }

    pub fn reply(&mut self, Call { document, revision, change }: Call) -> Result<Reply> {
        let changed = change.map(|change| {
            if revision != self.revision {
                return Err(Error::usage("another tab has made changes", "they are shown now, so try again"));
            }
            self.revision += 1;
            self.change(document, change, &())
        });
        let refusal = changed.and_then(Result::err).map(|error| with_flags(error).to_string());
        Ok(Reply { revision: self.revision, refusal, screen: self.screen(document, &())? })
    }

    /// Changes the nth document. When it returns, the decisions and the output are on disk.
    fn change(&mut self, number: usize, change: Change, monitor: &dyn Monitor) -> Result<()> {
        let unknown = |what: &str| Error::usage(format!("there is no such {what}"), "load the page again");
        let document = self.gold.documents.get(number).ok_or_else(|| unknown("document"))?;
        let anchor = |WordSpan { start, end }| {
            let is_inside = start < end && end <= document.text().node_count();
            is_inside.then(|| Anchor::new(document.text(), Span::new(start, end))).ok_or_else(|| unknown("span"))
        };
        let mut decisions = self.decisions.clone();
        match change {
            Change::Answer { item, reading, cause } => {
                let answer = self.open[number].0.get(item).and_then(|question| question.answers.get(reading));
                decisions.push(Decision { cause, ..answer.ok_or_else(|| unknown("reading"))?.clone() });
            }
            Change::Edit(Edit { action, spans, target, attribute }) => {
                let (mentions, target) =
                    (spans.into_iter().map(anchor).collect::<Result<_>>()?, target.map(anchor).transpose()?);
                decisions.push(Decision {
                    target,
                    attribute: attribute.map(|attribute| [attribute.name, attribute.value]),
                    ..Decision::new(&document.name.plain(), action, mentions)
                });
            }
            Change::Undo => {
                let names = self.adjudicator.document_names(number);
                let last = decisions.iter().rposition(|decision| names.contains(&decision.document));
                decisions.remove(
                    last.ok_or_else(|| Error::usage("there is nothing to undo", "this document has no decision"))?,
                );
            }
        }
        let settled = self.adjudicator.settle(number, &decisions)?;
        self.store(decisions, monitor)?;
        (self.open[number], self.gold.documents[number]) = (open_items(&settled), settled.document);
        let written = self.written(monitor)?;
        self.save(&written, monitor)
    }

    /// The nth document as it is now, or the last if there are fewer.
    fn screen(&self, number: usize, monitor: &dyn Monitor) -> Result<Screen> {
        let number = number.min(self.open.len() - 1);
        let (document, (open, warnings)) = (&self.gold.documents[number], &self.open[number]);
        let annotations: Vec<_> = self.adjudicator.annotations(number).collect();
        let others = if annotations.len() > 1 { &annotations[..] } else { &[] };
        Ok(Screen {
            documents: self
                .gold
                .documents
                .iter()
                .zip(&self.open)
                .map(|(gold, (open, _))| DocumentEntry { name: gold.name.plain(), open_items: open.len() })
                .collect(),
            text: DocumentView::of_gold(document, others, self.settings, monitor)?,
            items: open.iter().map(OpenItem::new).collect(),
            details: Details::all(document),
            warnings: warnings.iter().chain(&self.loss).map(|warning| warning.message.clone()).collect(),
        })
    }
}
