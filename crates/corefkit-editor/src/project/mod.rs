//! One person's annotation of a corpus, open in the editor: it answers each call of the page.

pub mod messages;
mod opening;
mod output;
mod resuming;
mod saving;
mod source;
pub mod view;
mod work;

use corefkit::disputes::EditorGuidelines;
use corefkit::{Diagnostic, IdVec};

pub use opening::open;
pub use saving::{OutputWriter, Saver, Saving, lock};
pub use source::{DocumentKey, Source, Sources};
pub use work::{Work, keep_inside_sentences};

use crate::annotation::{Change, EntityKey};
use crate::assistant::{Assistant, Lesson, Route};
use crate::edit::{Command, Refusal};
use crate::prose::Passage;
use crate::storage::Journal;
use messages::{Answer, Call, DocumentView, ProjectView, Reply, Request, Update};

pub struct Project<'a> {
    sources: &'a Sources<'a>,
    work: IdVec<DocumentKey, Work>,
    /// The document that was opened last.
    current: DocumentKey,
    journal: &'a Journal,
    guidelines: &'a EditorGuidelines,
    /// None if the guidelines switch suggestions off.
    assistant: Option<Assistant<'a>>,
    saving: Saving,
    /// What was doubtful at the start.
    warnings: Vec<Diagnostic>,
}

impl<'a> Project<'a> {
    /// For the terminal. The page shows trouble with the output by itself.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let trouble = self.saving.problem().and_then(|problem| problem.diagnostic().cloned());
        self.warnings.iter().cloned().chain(trouble).collect()
    }

    pub fn reply(&mut self, call: Call) -> Reply {
        let document = call.document;
        let answer = self.answer(call).unwrap_or_else(|Refusal(reason)| Answer::Refusal { reason });
        let revision = self.work.get(document).map_or(0, |work| work.revision);
        Reply { revision, output: self.saving.status.clone(), answer }
    }

    fn answer(&mut self, Call { document: key, revision, request }: Call) -> Result<Answer, Refusal> {
        let source = self.sources.get(key).ok_or_else(|| Refusal::new("There is no such document."))?;
        let is_change =
            matches!(request, Request::Edit { .. } | Request::Undo | Request::Redo | Request::Finish { .. });
        if is_change && revision != self.work[key].revision {
            return Err(Refusal::new("Another tab has changed this document. It is up to date now, so try again."));
        }
        Ok(match request {
            Request::Project => Answer::Project(self.view()),
            Request::Document => self.open_document(key)?,
            Request::Edit { command, go_on_from } => self.edit(key, &command, go_on_from.as_ref())?,
            Request::Undo => {
                let changes = self.work[key].undo(source, self.journal)?;
                Answer::Update(self.announce(key, &changes, Lesson::None))
            }
            Request::Redo => {
                let changes = self.work[key].redo(source, self.journal)?;
                Answer::Update(self.announce(key, &changes, Lesson::None))
            }
            Request::Finish { is_finished } => {
                self.work[key].finish(is_finished, source, self.journal)?;
                Answer::Update(self.update(key, &[]))
            }
            Request::Suggestions { passage } => Answer::Suggestions { entities: self.suggestions(key, &passage) },
            Request::Next { after, is_skipped } => self.next(key, after.as_ref(), is_skipped),
            Request::Previous { before } => self.previous(key, &before),
            Request::Review => self.review(key)?,
            Request::Bookmark { bookmark } => {
                self.current = key;
                // Losing one's place is no reason to stop anyone. The next edit tells if the journal is in trouble.
                _ = self.work[key].set_bookmark(bookmark, source, self.journal);
                Answer::Done
            }
            Request::SetOutputAside => {
                self.saving.allow_setting_aside();
                Answer::Done
            }
            Request::Inquire { .. } | Request::Rule { .. } => return Err(Refusal::new("One annotation has no items.")),
            Request::Status => Answer::Done,
        })
    }

    fn view(&self) -> ProjectView {
        ProjectView {
            documents: self.work.iter().zip(self.sources).map(|(work, source)| view::summary(work, source)).collect(),
            current: self.current,
            has_suggestions: self.assistant.is_some(),
            annotators: Vec::new(),
            attributes: self.guidelines.attributes.clone(),
            warnings: self.warnings.iter().map(Diagnostic::to_string).collect(),
        }
    }

    fn open_document(&mut self, key: DocumentKey) -> Result<Answer, Refusal> {
        if let Some(assistant) = &mut self.assistant {
            assistant.open(key, &self.work[key].annotation).map_err(Refusal::of)?;
        }
        self.current = key;
        let work = &self.work[key];
        let source = &self.sources[key];
        Ok(Answer::Document(DocumentView {
            done: view::descriptions(&work.history.done),
            undone: view::descriptions(&work.history.undone),
            ..view::document(&work.annotation, &source.prose, view::summary(work, source), &work.bookmark)
        }))
    }

    fn edit(&mut self, key: DocumentKey, command: &Command, go_on_from: Option<&Passage>) -> Result<Answer, Refusal> {
        let changes = self.work[key].edit(command, &self.sources[key], self.guidelines, self.journal)?;
        let mut update = self.announce(key, &changes, Lesson::of(command));
        if !changes.is_empty() {
            update.description = self.work[key].history.done.last().map(|step| step.description.clone());
        }
        if go_on_from.is_some() {
            update.stop = self.route(key).next(go_on_from);
        }
        Ok(Answer::Update(update))
    }

    /// Tells the output and the assistant of `changes`, and gives what the page has to be told.
    fn announce(&mut self, key: DocumentKey, changes: &[Change], lesson: Lesson) -> Update {
        if !changes.is_empty() {
            self.saving.note_edit(key);
        }
        if let Some(assistant) = &mut self.assistant {
            assistant.follow(key, changes, lesson);
        }
        self.update(key, changes)
    }

    fn update(&self, key: DocumentKey, changes: &[Change]) -> Update {
        let work = &self.work[key];
        let source = &self.sources[key];
        view::update(changes, &work.annotation, &source.prose, view::summary(work, source))
    }

    fn suggestions(&self, key: DocumentKey, passage: &Passage) -> Vec<Option<EntityKey>> {
        let Some(assistant) = &self.assistant else { return Vec::new() };
        assistant.suggest(key, passage, &self.work[key].annotation)
    }

    fn next(&mut self, key: DocumentKey, after: Option<&Passage>, is_skipped: bool) -> Answer {
        if let (Some(assistant), Some(skipped), true) = (&mut self.assistant, after, is_skipped) {
            assistant.dismiss(key, skipped);
        }
        Answer::Stop { stop: self.route(key).next(after) }
    }

    fn previous(&self, key: DocumentKey, before: &Passage) -> Answer {
        Answer::Stop { stop: self.route(key).previous(before) }
    }

    fn route(&self, key: DocumentKey) -> Route<'_, 'a> {
        Route {
            document: key,
            annotation: &self.work[key].annotation,
            assistant: self.assistant.as_ref(),
            has_proposals: !self.sources[key].has_given_mentions,
        }
    }

    fn review(&self, key: DocumentKey) -> Result<Answer, Refusal> {
        let assistant =
            self.assistant.as_ref().ok_or_else(|| Refusal::new("The guidelines switch suggestions off."))?;
        let findings = assistant.review(key, &self.work[key].annotation);
        Ok(Answer::Findings { findings: findings.map_err(Refusal::of)? })
    }
}
