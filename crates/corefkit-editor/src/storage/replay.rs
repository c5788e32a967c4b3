//! What the records of a journal add up to.

use std::collections::BTreeMap;

use super::known_outputs::KnownOutputs;
use super::record::{Bookmark, Record, Snapshot};
use crate::annotation::{Annotation, History};

#[derive(Default)]
pub struct Replayed {
    /// By the documents' names.
    pub work: BTreeMap<String, StoredWork>,
    pub bookmarks: BTreeMap<String, Bookmark>,
    /// The name of the document that was open last.
    pub last_document: Option<String>,
    pub outputs: KnownOutputs,
}

/// The work on one document, as of the last record. See [`Snapshot`].
pub struct StoredWork {
    pub text: String,
    pub input: String,
    pub annotation: Annotation,
    pub history: History,
    pub is_finished: bool,
}

impl Replayed {
    /// Nothing if `record` does not follow from those before.
    pub fn add(&mut self, record: Record) -> Option<()> {
        match record {
            Record::CorefkitJournal { .. } => return None,
            Record::Snapshot(snapshot) => self.add_snapshot(snapshot),
            Record::Edit { document, step } => {
                let work = self.work.get_mut(&*document)?;
                work.annotation.apply_stored(&step.changes)?;
                work.history.add(step.into_owned());
                self.last_document = Some(document.into());
            }
            Record::Undo { document } => {
                let work = self.work.get_mut(&*document)?;
                work.annotation.apply_stored(&work.history.undo()?)?;
            }
            Record::Redo { document } => {
                let work = self.work.get_mut(&*document)?;
                work.annotation.apply_stored(&work.history.redo()?)?;
            }
            Record::Finish { document, is_finished } => self.work.get_mut(&*document)?.is_finished = is_finished,
            Record::Bookmark { document, bookmark } => {
                self.bookmarks.insert(document.to_string(), bookmark.into_owned());
                self.last_document = Some(document.into());
            }
            Record::Writing { checksums } => self.outputs.begin_writing(checksums.into_owned()),
            Record::Written => self.outputs.end_writing(),
        }
        Some(())
    }

    fn add_snapshot(&mut self, snapshot: Snapshot) {
        if let Some(former_name) = &snapshot.formerly {
            self.work.remove(former_name);
        }
        let work = StoredWork {
            text: snapshot.text.into_owned(),
            input: snapshot.input,
            annotation: Annotation::new(snapshot.annotation.into_owned()),
            history: snapshot.history.into_owned(),
            is_finished: snapshot.is_finished,
        };
        self.work.insert(snapshot.document.into(), work);
    }
}
