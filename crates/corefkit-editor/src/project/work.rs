//! The work on one document. Each change to it is in the journal before it counts.

use std::borrow::Cow;

use corefkit::disputes::EditorGuidelines;
use corefkit::model::Text;
use corefkit::{Error, Result};

use super::source::Source;
use crate::annotation::{Annotation, Change, History};
use crate::edit::{Command, Refusal, perform};
use crate::prose::Prose;
use crate::storage::{Bookmark, Journal, Record, Snapshot};

#[derive(Default)]
pub struct Work {
    pub annotation: Annotation,
    pub history: History,
    pub bookmark: Bookmark,
    /// Whether the journal has it. If not, it is as in the input.
    pub is_begun: bool,
    pub is_finished: bool,
    /// The number of changes since the editor started. It shows whether a page has missed one.
    pub revision: u64,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(format!("That was not done, since it could not be saved: {error}."))
    }
}

impl Work {
    /// Gives the changes that were made, which are none if all was so already.
    pub fn edit(
        &mut self,
        command: &Command,
        source: &Source,
        guidelines: &EditorGuidelines,
        journal: &Journal,
    ) -> Result<Vec<Change>, Refusal> {
        if source.keeps_sentences {
            keep_inside_sentences(command, &self.annotation, &source.prose, source.document.text())?;
        }
        let performed = perform(command, &mut self.annotation, &source.prose, guidelines, |step| {
            begin(&mut self.is_begun, source, journal)?;
            Ok(journal.append(&Record::Edit { document: source.name.as_str().into(), step: Cow::Borrowed(step) })?)
        });
        let Some(step) = performed? else { return Ok(Vec::new()) };
        let changes = step.changes.clone();
        self.history.add(step);
        self.revision += 1;
        Ok(changes)
    }

    pub fn undo(&mut self, source: &Source, journal: &Journal) -> Result<Vec<Change>, Refusal> {
        if self.history.done.is_empty() {
            return Err(Refusal::new("There is nothing to undo in this document."));
        }
        journal.append(&Record::Undo { document: source.name.as_str().into() })?;
        let changes = self.history.undo().expect("there is a step");
        self.apply_from_history(changes)
    }

    pub fn redo(&mut self, source: &Source, journal: &Journal) -> Result<Vec<Change>, Refusal> {
        if self.history.undone.is_empty() {
            return Err(Refusal::new("There is nothing to redo in this document."));
        }
        journal.append(&Record::Redo { document: source.name.as_str().into() })?;
        let changes = self.history.redo().expect("there is a step");
        self.apply_from_history(changes)
    }

    fn apply_from_history(&mut self, changes: Vec<Change>) -> Result<Vec<Change>, Refusal> {
        self.revision += 1;
        self.annotation.apply_stored(&changes).ok_or_else(|| Refusal::new("The history in the journal is damaged."))?;
        Ok(changes)
    }

    pub fn finish(&mut self, is_finished: bool, source: &Source, journal: &Journal) -> Result<(), Refusal> {
        begin(&mut self.is_begun, source, journal)?;
        journal.append(&Record::Finish { document: source.name.as_str().into(), is_finished })?;
        self.is_finished = is_finished;
        self.revision += 1;
        Ok(())
    }

    pub fn set_bookmark(&mut self, bookmark: Bookmark, source: &Source, journal: &Journal) -> Result<()> {
        self.bookmark = bookmark;
        let bookmark = Cow::Borrowed(&self.bookmark);
        journal.append_lightly(&Record::Bookmark { document: source.name.as_str().into(), bookmark })
    }

    pub fn snapshot<'a>(&'a self, source: &'a Source, formerly: Option<String>) -> Record<'a> {
        Record::Snapshot(Snapshot {
            document: source.name.as_str().into(),
            formerly,
            text: source.prose.text.as_str().into(),
            input: source.fingerprint(),
            annotation: Cow::Borrowed(self.annotation.tables()),
            history: Cow::Borrowed(&self.history),
            is_finished: self.is_finished,
        })
    }
}

/// Before the first record about a document, the journal gets the document as the input has it.
fn begin(is_begun: &mut bool, source: &Source, journal: &Journal) -> Result<()> {
    if !*is_begun {
        let given = Work { annotation: source.given_annotation(), ..Work::default() };
        journal.append_lightly(&given.snapshot(source, None))?;
        *is_begun = true;
    }
    Ok(())
}

/// Refuses a new mention that has words of several sentences. `prose` is of `text`.
pub fn keep_inside_sentences(
    command: &Command,
    annotation: &Annotation,
    prose: &Prose,
    text: &Text,
) -> Result<(), Refusal> {
    for passage in command.passages().iter().filter(|passage| annotation.mention_at(passage).is_none()) {
        let nodes = prose.nodes.span_of(passage.hull());
        if !nodes.is_empty() && text.sentence_of(nodes.first()) != text.sentence_of(nodes.last()) {
            return Err(Refusal::new(
                "These words are in two sentences, which CoNLL-U could only hold by joining their trees. Select fewer.",
            ));
        }
    }
    Ok(())
}
