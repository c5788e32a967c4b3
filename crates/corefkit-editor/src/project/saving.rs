//! Brings the output up to date when work pauses. That takes as long as the corpus is large, so it has a thread of its
//! own, and holds the project only to copy the documents that were edited.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use corefkit::{Diagnostic, Error, Result};
use corefkit_commands::spelling::with_flags;
use serde::Serialize;

use super::source::DocumentKey;
use crate::storage::{Delivery, OnForeignFiles};

/// Work has paused after so long without an edit.
const SHORTEST_PAUSE: Duration = Duration::from_millis(400);

/// For a large corpus it has to pause for so many times as long as writing took, so that little time goes into that.
const PAUSE_PER_WRITING: u32 = 10;

/// After a failure, writing is tried again this often.
const RETRY: Duration = Duration::from_secs(2);

/// How the output stands to the record of the work.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct OutputStatus {
    /// As it was named.
    pub path: String,
    /// What that record is called.
    pub record: &'static str,
    pub trouble: Option<Trouble>,
    /// What its format cannot hold.
    pub loss: Option<String>,
    /// The folder to which a changed output was last copied.
    pub copy: Option<String>,
}

/// Why the output lacks some work. The record has it all the same.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub enum Trouble {
    ChangedOutside { file: String },
    Failed { reason: String },
}

/// What is still to be written. It is part of the project.
pub struct Saving {
    pub status: OutputStatus,
    /// The documents that were edited since they were last copied.
    edited: BTreeSet<DocumentKey>,
    /// Of the last edit or attempt.
    last_event: Instant,
    /// Whether a person has agreed that a changed output is set aside.
    may_set_aside: bool,
}

impl Saving {
    /// After the first delivery of a sitting.
    pub fn new(path: &Path, record: &'static str, delivered: Result<(Delivery, Option<Diagnostic>)>) -> Self {
        let status = OutputStatus { path: path.display().to_string(), record, trouble: None, loss: None, copy: None };
        let mut saving = Self { status, edited: BTreeSet::new(), last_event: Instant::now(), may_set_aside: false };
        saving.note_delivery(delivered);
        // The warnings of the start name it already.
        saving.status.copy = None;
        saving
    }

    pub fn note_edit(&mut self, document: DocumentKey) {
        self.edited.insert(document);
        self.last_event = Instant::now();
    }

    pub fn allow_setting_aside(&mut self) {
        self.may_set_aside = true;
    }

    fn is_behind(&self) -> bool {
        !self.edited.is_empty() || self.status.trouble.is_some()
    }

    fn is_due(&self, pause: Duration) -> bool {
        let wait = if self.status.trouble.is_some() { pause.max(RETRY) } else { pause };
        self.may_set_aside || (self.is_behind() && self.last_event.elapsed() >= wait)
    }

    fn note_delivery(&mut self, delivered: Result<(Delivery, Option<Diagnostic>)>) {
        self.status.trouble = match delivered {
            Ok((Delivery::Written { copy }, loss)) => {
                self.status.loss = loss.map(|loss| loss.message);
                self.status.copy = copy.map(|folder| folder.display().to_string()).or(self.status.copy.take());
                None
            }
            Ok((Delivery::Stopped(file), _)) => Some(Trouble::ChangedOutside { file: file.display().to_string() }),
            Err(error) => Some(Trouble::Failed { reason: with_flags(error).to_string() }),
        };
        if self.status.trouble.is_some() {
            self.last_event = Instant::now();
        }
    }

    /// The trouble, as the command line reports it.
    pub fn problem(&self) -> Option<Error> {
        let record = self.status.record;
        Some(match self.status.trouble.as_ref()? {
            Trouble::ChangedOutside { file } => Error::usage(
                format!("another program has changed `{file}`, so it is left as it is; your work is in {record}"),
                "move it away, or let the editor's page set it aside",
            ),
            Trouble::Failed { reason } => Error::usage(
                format!("the output lacks your latest work, which is in {record}: {reason}"),
                "mend that, and start the editor again",
            ),
        })
    }
}

/// What it takes to write the output of some kind of work.
pub trait OutputWriter {
    type Work;
    /// All that is needed of one document.
    type Copy;

    fn saving(work: &mut Self::Work) -> &mut Saving;

    fn copy(work: &Self::Work, key: DocumentKey) -> Self::Copy;

    /// Writes all documents, of which these have changed. It also gives a warning if the format cannot hold them.
    fn deliver(
        &mut self,
        copies: Vec<(DocumentKey, Self::Copy)>,
        on_foreign_files: OnForeignFiles,
    ) -> Result<(Delivery, Option<Diagnostic>)>;
}

/// The server's thread and the [`Saver`]'s share the work.
pub fn lock<Work>(work: &Mutex<Work>) -> MutexGuard<'_, Work> {
    work.lock().expect("no thread panics while it holds the work")
}

pub struct Saver<Writer> {
    writer: Writer,
    pause: Duration,
}

impl<Writer: OutputWriter> Saver<Writer> {
    pub fn new(writer: Writer) -> Self {
        Self { writer, pause: SHORTEST_PAUSE }
    }

    pub fn write_if_due(&mut self, work: &Mutex<Writer::Work>) {
        let is_due = Writer::saving(&mut lock(work)).is_due(self.pause);
        if is_due {
            self.write(work);
        }
    }

    /// At the end of a sitting. It is an error if the output then lacks any work.
    pub fn finish(&mut self, work: &Mutex<Writer::Work>) -> Result<()> {
        let is_behind = Writer::saving(&mut lock(work)).is_behind();
        if is_behind {
            self.write(work);
        }
        Writer::saving(&mut lock(work)).problem().map_or(Ok(()), Err)
    }

    fn write(&mut self, work: &Mutex<Writer::Work>) {
        let started = Instant::now();
        let mut held = lock(work);
        let saving = Writer::saving(&mut held);
        let edited = std::mem::take(&mut saving.edited);
        let may_set_aside = std::mem::take(&mut saving.may_set_aside);
        let copies = edited.iter().map(|&key| (key, Writer::copy(&held, key))).collect();
        drop(held);

        let on_foreign_files = if may_set_aside { OnForeignFiles::KeepCopy } else { OnForeignFiles::Stop };
        let delivered = self.writer.deliver(copies, on_foreign_files);
        self.pause = SHORTEST_PAUSE.max(started.elapsed() * PAUSE_PER_WRITING);
        let mut held = lock(work);
        let saving = Writer::saving(&mut held);
        if delivered.is_err() {
            saving.edited.extend(edited);
        }
        saving.note_delivery(delivered);
    }
}
