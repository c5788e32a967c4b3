//! Writes the output, but never over a change that someone else made to it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use corefkit::write::{Written, write};
use corefkit::{Corpus, Diagnostic, Result};
use corefkit_commands::Destination;
use corefkit_commands::files::receipt::checksums;
use corefkit_commands::files::{Existing, keep_copies, save};

use super::journal::Journal;
use super::known_outputs::KnownOutputs;
use super::record::Record;

/// The output gets no receipt, so that no other command replaces it. The journal has its checksums instead.
pub struct Output<'a> {
    destination: &'a Destination,
    journal: &'a Journal,
    /// What is to be written.
    pub corpus: Corpus,
    known: KnownOutputs,
}

/// What to do about files at the output that the editor did not write so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnForeignFiles {
    Stop,
    KeepCopy,
    Replace,
}

pub enum Delivery {
    Written {
        /// The folder with the foreign files.
        copy: Option<PathBuf>,
    },
    /// Nothing was written, because of this foreign file.
    Stopped(PathBuf),
}

impl<'a> Output<'a> {
    pub fn new(destination: &'a Destination, journal: &'a Journal, corpus: Corpus, known: KnownOutputs) -> Self {
        Self { destination, journal, corpus, known }
    }

    pub fn path(&self) -> &Path {
        &self.destination.output
    }

    /// The corpus in the output's format, and a warning if that cannot hold all of it.
    pub fn render(&self) -> Result<(Written, Option<Diagnostic>)> {
        let (written, loss) = write(&self.corpus, self.destination.target()?, &())?;
        Ok((written, loss.map(|loss| loss.warning)))
    }

    /// What is at the output now, in view of what is about to be `written`.
    pub fn existing(&self, written: &Written) -> Existing {
        let candidates = self.known.candidates().into_iter();
        let views = candidates.map(|checksums| Existing::compared_with(self.path(), written, checksums));
        views.min_by_key(|existing| existing.at_risk.len()).expect("there is a candidate")
    }

    pub fn deliver(&mut self, written: Written, on_foreign_files: OnForeignFiles) -> Result<Delivery> {
        let existing = self.existing(&written);
        let copy = match (existing.at_risk.first(), on_foreign_files) {
            (Some(file), OnForeignFiles::Stop) => return Ok(Delivery::Stopped(file.clone())),
            (Some(_), OnForeignFiles::KeepCopy) => Some(keep_copies(&existing.at_risk, self.path())?),
            _ => None,
        };
        // Whenever a crash comes, the journal knows both the old output and the new.
        let changes = self.known.changes_to(&checksums(self.path(), &written));
        if !changes.is_empty() {
            self.journal.append(&Record::Writing { checksums: Cow::Borrowed(&changes) })?;
            self.known.begin_writing(changes);
        }
        save(self.path(), &self.without_unchanged_files(written), &())?;
        self.destination.remove_outdated(&existing)?;
        if self.known.is_writing() {
            self.journal.append_lightly(&Record::Written)?;
            self.known.end_writing();
        }
        Ok(Delivery::Written { copy })
    }

    fn without_unchanged_files(&self, written: Written) -> Written {
        let Written::Folder(mut files) = written else { return written };
        files.retain(|(name, text)| !std::fs::read(self.path().join(name)).is_ok_and(|bytes| bytes == text.as_bytes()));
        Written::Folder(files)
    }
}
