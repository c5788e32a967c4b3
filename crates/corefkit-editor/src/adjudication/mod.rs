//! The gold standard of several annotations, open in the editor: it answers each call of the page.
//!
//! The decisions file is the record. A change is saved there, and the gold of its documents is then made anew, just as
//! `adjudicate` would make it. The page is sent the difference.

mod changing;
mod document;
mod edits;
mod effect;
mod following;
mod guidelines_file;
mod history;
mod inquiries;
mod item_views;
pub mod messages;
mod opening;
mod output;
mod rulings;

use corefkit::adjudicate::Adjudicator;
use corefkit::disputes::EditorGuidelines;
use corefkit::{Diagnostic, IdVec};
use corefkit_commands::{AnnotateInputs, DecisionStore, GoldOptions};

pub use opening::open;

use crate::edit::Refusal;
use crate::project::messages::{Answer, Call, DocumentView, ProjectView, Reply, Request};
use crate::project::{DocumentKey, Saving, view};
use document::GoldDocument;
use guidelines_file::GuidelinesFile;
use history::{History, descriptions};

pub struct Gold<'a> {
    job: &'a GoldOptions,
    inputs: &'a AnnotateInputs,
    adjudicator: Adjudicator<'a>,
    documents: IdVec<DocumentKey, GoldDocument>,
    /// The document that was opened last.
    current: DocumentKey,
    store: DecisionStore,
    guidelines: GuidelinesFile,
    history: History,
    /// The number of changes to any document since the editor started. It shows whether a page has missed one.
    revision: u64,
    saving: Saving,
    /// What was doubtful at the start.
    pub warnings: Vec<Diagnostic>,
}

impl Gold<'_> {
    pub fn reply(&mut self, call: Call) -> Reply {
        let answer = self.answer(call).unwrap_or_else(|Refusal(reason)| Answer::Refusal { reason });
        Reply { revision: self.revision, output: self.saving.status.clone(), answer }
    }

    fn answer(&mut self, Call { document: key, revision, request }: Call) -> Result<Answer, Refusal> {
        self.document(key)?;
        let is_change = matches!(request, Request::Edit { .. } | Request::Undo | Request::Redo | Request::Rule { .. });
        if is_change || matches!(request, Request::Status) {
            self.take_in_outside_changes()?;
        }
        if is_change && revision != self.revision {
            return Err(Refusal::new(
                "A sheet or another tab has changed the gold. It is up to date now, so try again.",
            ));
        }
        Ok(match request {
            Request::Project => Answer::Project(self.view()),
            Request::Document => self.open_document(key),
            Request::Edit { command, .. } => Answer::Update(self.edit(key, &command)?),
            Request::Undo => Answer::Update(self.undo(key)?),
            Request::Redo => Answer::Update(self.redo(key)?),
            Request::Rule { ruling } => Answer::Update(self.rule(key, ruling)?),
            Request::Inquire { inquiry } => self.inquire(key, inquiry)?,
            Request::Review => Answer::Findings { findings: self.review(key)? },
            Request::Finish { .. } => {
                return Err(Refusal::new("A document is finished when none of its items is open."));
            }
            Request::Suggestions { .. } => Answer::Suggestions { entities: Vec::new() },
            Request::Next { .. } | Request::Previous { .. } => Answer::Stop { stop: None },
            Request::Bookmark { bookmark } => {
                self.documents[key].bookmark = bookmark;
                Answer::Done
            }
            Request::SetOutputAside => {
                self.saving.allow_setting_aside();
                Answer::Done
            }
            Request::Status => Answer::Done,
        })
    }

    fn document(&self, key: DocumentKey) -> Result<&GoldDocument, Refusal> {
        self.documents.get(key).ok_or_else(|| Refusal::new("There is no such document."))
    }

    fn editor_guidelines(&self) -> &EditorGuidelines {
        &self.adjudicator.guidelines().editor
    }

    fn view(&self) -> ProjectView {
        ProjectView {
            documents: self.documents.iter().map(GoldDocument::summary).collect(),
            current: self.current,
            has_suggestions: false,
            annotators: self.inputs.corpora.iter().map(|corpus| corpus.name.clone()).collect(),
            attributes: self.editor_guidelines().attributes.clone(),
            warnings: self.warnings.iter().map(Diagnostic::to_string).collect(),
        }
    }

    fn open_document(&mut self, key: DocumentKey) -> Answer {
        self.current = key;
        let document = &self.documents[key];
        Answer::Document(DocumentView {
            done: descriptions(&self.history.done),
            undone: descriptions(&self.history.undone),
            ..view::document(&document.annotation, &document.prose, document.summary(), &document.bookmark)
        })
    }
}
