//! Saves each change to the gold before it counts, and takes in those that were made from outside.

use std::collections::HashSet;
use std::path::Path;

use corefkit::adjudicate::{AdjudicatedDocument, ItemId, Response};
use corefkit::internal::counted;
use corefkit::write::OutputFormat;
use corefkit::{Error, Id, Result};
use corefkit_commands::DecisionStore;

use super::Gold;
use super::document::Resettled;
use super::edits::decision_for;
use super::guidelines_file::GuidelinesFile;
use super::history::{History, Rewriting, Splice, Step};
use super::messages::{ItemKey, ItemsUpdate};
use crate::edit::{Command, Refusal, perform};
use crate::project::messages::Update;
use crate::project::{DocumentKey, keep_inside_sentences, view};

impl Gold<'_> {
    /// It is first made as in any annotation, which checks it and describes it. The gold then has the last word.
    pub(super) fn edit(&mut self, key: DocumentKey, command: &Command) -> Result<Update, Refusal> {
        let guidelines = self.editor_guidelines().clone();
        let document = &mut self.documents[key];
        let gold = &document.settled.document;
        if self.job.destination.target().is_ok_and(|format| format == OutputFormat::Conllu) && gold.syntax().has_parse()
        {
            keep_inside_sentences(command, &document.annotation, &document.prose, gold.text())?;
        }
        let response = Response::Edit(Box::new(decision_for(command, document, &guidelines)?));
        let settled = self.adjudicator.respond(key.index(), &document.settled, &[response]).map_err(Refusal::of)?;
        let Some(step) = perform(command, &mut document.annotation, &document.prose, &guidelines, |_| Ok(()))? else {
            return Ok(view::update(&[], &document.annotation, &document.prose, document.summary()));
        };
        let mut resettled = Resettled::new(document, settled, &[]);
        for change in step.reversed() {
            document.annotation.apply(&change);
        }
        resettled.changes.splice(..0, step.changes);
        self.make_step(key, vec![resettled], None, step.description, None)
    }

    /// Saves a new step, and gives the update for the page that has the document `shown`.
    pub(super) fn make_step(
        &mut self,
        shown: DocumentKey,
        resettled: Vec<Resettled>,
        guidelines: Option<Rewriting>,
        mut description: String,
        subject: Option<ItemKey>,
    ) -> Result<Update, Refusal> {
        let mut splices = Vec::new();
        let mut reopened = 0;
        for Resettled { key, settled, .. } in &resettled {
            let before = &self.documents[*key].settled;
            splices.push(Splice::between(*key, &before.decisions, &settled.decisions));
            reopened += reopened_items(settled).difference(&reopened_items(before)).count();
        }
        splices.retain(|splice| !splice.is_empty());
        if reopened > 0 {
            description += &format!(". It reopened {}", counted(reopened, "item"));
        }
        let step = Step { description, splices, guidelines, subject };
        let mut update = self.commit(shown, resettled, &step)?;
        if !step.splices.is_empty() || step.guidelines.is_some() {
            update.description = Some(step.description.clone());
            self.history.add(step);
        }
        Ok(update)
    }

    pub(super) fn undo(&mut self, shown: DocumentKey) -> Result<Update, Refusal> {
        let step = self.history.done.last().ok_or_else(|| {
            Refusal::new("There is nothing to undo. Any decision can be withdrawn in the list of items.")
        })?;
        let update = self.replay(shown, &step.clone().reversed())?;
        self.history.undone.extend(self.history.done.pop());
        Ok(update)
    }

    pub(super) fn redo(&mut self, shown: DocumentKey) -> Result<Update, Refusal> {
        let step = self.history.undone.last().ok_or_else(|| Refusal::new("There is nothing to redo."))?;
        let update = self.replay(shown, &step.clone())?;
        self.history.done.extend(self.history.undone.pop());
        Ok(update)
    }

    /// A step changes either the guidelines or some decisions.
    fn replay(&mut self, shown: DocumentKey, step: &Step) -> Result<Update, Refusal> {
        let mut resettled = match &step.guidelines {
            Some(rewriting) => self.under_guidelines(rewriting.after.as_deref())?,
            None => Vec::new(),
        };
        for splice in &step.splices {
            let document = &self.documents[splice.document];
            let decisions = splice.applied_to(&document.settled.decisions);
            let settled = self.adjudicator.settle(splice.document.index(), decisions).map_err(Refusal::of)?;
            resettled.push(Resettled::new(document, settled, &[]));
        }
        self.commit(shown, resettled, step)
    }

    /// All documents as they would be if the guidelines file had this `text`.
    pub(super) fn under_guidelines(&mut self, text: Option<&str>) -> Result<Vec<Resettled>, Refusal> {
        let present = self.adjudicator.guidelines().clone();
        self.adjudicator.set_guidelines(self.guidelines.parse(text).map_err(Refusal::of)?);
        let settled = self.adjudicator.settle_all(self.store.file.decisions(), &());
        self.adjudicator.set_guidelines(present);
        Ok(self.all_resettled(settled.map_err(Refusal::of)?))
    }

    fn all_resettled(&self, settled: Vec<AdjudicatedDocument>) -> Vec<Resettled> {
        self.documents.iter().zip(settled).map(|(document, settled)| Resettled::new(document, settled, &[])).collect()
    }

    /// Unless `step` can be saved, all stays as it was.
    fn commit(&mut self, shown: DocumentKey, resettled: Vec<Resettled>, step: &Step) -> Result<Update, Refusal> {
        if let Some(Rewriting { after, .. }) = &step.guidelines {
            let guidelines = self.guidelines.parse(after.as_deref())?;
            self.guidelines.write(after.clone())?;
            self.adjudicator.set_guidelines(guidelines);
        } else if !step.splices.is_empty() {
            self.store.file.take_in(resettled.iter().map(|resettled| &resettled.settled));
            if let Err(error) = self.store.save(&()) {
                self.store.file.take_in(resettled.iter().map(|resettled| &self.documents[resettled.key].settled));
                return Err(error.into());
            }
        }
        let mut update = self.install(shown, resettled);
        let items = update.items.get_or_insert_default();
        items.subject = step.subject;
        // A step from an earlier sitting does not know its item.
        if items.subject.is_none() && step.splices.len() == 1 {
            items.subject = items.changed.first().map(|row| row.key);
        }
        Ok(update)
    }

    fn install(&mut self, shown: DocumentKey, resettled: Vec<Resettled>) -> Update {
        let mut items = ItemsUpdate::default();
        let mut shown_changes = Vec::new();
        for resettled in resettled {
            let key = resettled.key;
            let changes = self.documents[key].replace(resettled, &mut items);
            self.saving.note_edit(key);
            if key == shown {
                shown_changes = changes;
            }
        }
        self.revision += 1;
        let document = &self.documents[shown];
        Update {
            items: Some(items),
            ..view::update(&shown_changes, &document.annotation, &document.prose, document.summary())
        }
    }

    /// `adjudicate` may have added a sheet's decisions, or a person may have edited either file.
    pub(super) fn take_in_outside_changes(&mut self) -> Result<(), Refusal> {
        if self.store.is_outdated() || self.guidelines.is_outdated() {
            self.read_again().map_err(Refusal::of)?;
        }
        Ok(())
    }

    fn read_again(&mut self) -> Result<()> {
        let mut store = DecisionStore::open(self.store.path())?;
        let guidelines = GuidelinesFile::open(self.guidelines.path.clone())?;
        if !store.exists() {
            return Err(is_gone(store.path()));
        }
        if guidelines.text.is_none() && self.job.adjudication.rules.guidelines.is_some() {
            return Err(is_gone(&guidelines.path));
        }
        self.adjudicator.set_guidelines(guidelines.parse(guidelines.text.as_deref())?);
        let settled = self.adjudicator.settle_all(store.file.decisions(), &())?;
        store.file.take_in(&settled);
        self.install(self.current, self.all_resettled(settled));
        // Undoing must not take back what someone else has just added.
        self.history = History::default();
        self.store = store;
        self.guidelines = guidelines;
        Ok(())
    }
}

fn reopened_items(settled: &AdjudicatedDocument) -> HashSet<ItemId> {
    settled.items.iter().filter(|item| item.reopened.is_some()).map(|item| item.id).collect()
}

fn is_gone(path: &Path) -> Error {
    Error::usage(format!("`{}` is gone, so the gold stays as it is", path.display()), "put the file back")
}
