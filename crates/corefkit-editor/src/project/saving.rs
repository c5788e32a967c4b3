//! Brings the output up to date when work pauses. That takes as long as the corpus is large, so it has a thread of its
//! own, and holds the project only to copy the documents that were edited.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use corefkit::{Diagnostic, Error, Id, Result};
use corefkit_commands::spelling::with_flags;
use serde::Serialize;

use super::source::{DocumentKey, Sources};
use super::{Project, lock};
use crate::annotation::{Tables, export};
use crate::storage::{Delivery, OnForeignFiles, Output};

/// Work has paused after so long without an edit.
const SHORTEST_PAUSE: Duration = Duration::from_millis(400);

/// For a large corpus it has to pause for so many times as long as writing took, so that little time goes into that.
const PAUSE_PER_WRITING: u32 = 10;

/// After a failure, writing is tried again this often.
const RETRY: Duration = Duration::from_secs(2);

/// How the output stands to the journal.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct OutputStatus {
    /// As it was named.
    pub path: String,
    pub trouble: Option<Trouble>,
    /// What its format cannot hold.
    pub loss: Option<String>,
    /// The folder to which a changed output was last copied.
    pub copy: Option<String>,
}

/// Why the output lacks some work. The journal has it all the same.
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
    pub fn new(path: &Path, delivered: Result<(Delivery, Option<Diagnostic>)>) -> Self {
        let status = OutputStatus { path: path.display().to_string(), trouble: None, loss: None, copy: None };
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
        Some(match self.status.trouble.as_ref()? {
            Trouble::ChangedOutside { file } => Error::usage(
                format!("another program has changed `{file}`, so it is left as it is; your work is in the journal"),
                "move it away, or let the editor's page set it aside",
            ),
            Trouble::Failed { reason } => Error::usage(
                format!("the output lacks your latest work, which is in the journal: {reason}"),
                "mend that, and start the editor again",
            ),
        })
    }
}

pub struct Saver<'a> {
    output: Output<'a>,
    sources: &'a Sources<'a>,
    pause: Duration,
}

impl<'a> Saver<'a> {
    pub fn new(output: Output<'a>, sources: &'a Sources<'a>) -> Self {
        Self { output, sources, pause: SHORTEST_PAUSE }
    }

    pub fn write_if_due(&mut self, project: &Mutex<Project>) {
        let is_due = lock(project).saving.is_due(self.pause);
        if is_due {
            self.write(project);
        }
    }

    /// At the end of a sitting. It is an error if the output then lacks any work.
    pub fn finish(&mut self, project: &Mutex<Project>) -> Result<()> {
        let is_behind = lock(project).saving.is_behind();
        if is_behind {
            self.write(project);
        }
        lock(project).saving.problem().map_or(Ok(()), Err)
    }

    fn write(&mut self, project: &Mutex<Project>) {
        let started = Instant::now();
        let mut held = lock(project);
        let edited = std::mem::take(&mut held.saving.edited);
        let copies: Vec<_> = edited.iter().map(|&key| (key, held.work[key].annotation.tables().clone())).collect();
        let may_set_aside = std::mem::take(&mut held.saving.may_set_aside);
        drop(held);

        let delivered = self.deliver(&copies, may_set_aside);
        self.pause = SHORTEST_PAUSE.max(started.elapsed() * PAUSE_PER_WRITING);
        let mut held = lock(project);
        if delivered.is_err() {
            held.saving.edited.extend(edited);
        }
        held.saving.note_delivery(delivered);
    }

    fn deliver(
        &mut self,
        copies: &[(DocumentKey, Tables)],
        may_set_aside: bool,
    ) -> Result<(Delivery, Option<Diagnostic>)> {
        for (key, tables) in copies {
            let source = &self.sources[*key];
            self.output.corpus.documents[key.index()] = export(tables, source.document, &source.prose)?;
        }
        let (written, loss) = self.output.render()?;
        let on_foreign_files = if may_set_aside { OnForeignFiles::KeepCopy } else { OnForeignFiles::Stop };
        Ok((self.output.deliver(written, on_foreign_files)?, loss))
    }
}
