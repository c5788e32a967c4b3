//! Writes the gold, but never over a change that someone else made to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use corefkit::write::{Written, write};
use corefkit::{Corpus, Diagnostic, Document, Error, Id, Result};
use corefkit_commands::Destination;
use corefkit_commands::files::{Existing, Replaces, keep_copies, receipt, save};

use super::Gold;
use crate::project::{DocumentKey, OutputWriter, Saving};
use crate::storage::{Delivery, OnForeignFiles};

/// The gold gets a receipt, as from `adjudicate`, so that either may replace what the other wrote.
pub struct GoldWriter<'a> {
    pub destination: &'a Destination,
    pub corpus: Corpus,
    pub inputs: InputTimes,
}

/// When each of the annotators' files had last been changed, as the editor started.
pub struct InputTimes(BTreeMap<PathBuf, Option<SystemTime>>);

impl InputTimes {
    pub fn of(annotators: &[Corpus]) -> Self {
        let mut times = BTreeMap::new();
        for corpus in annotators {
            // An archive is the place of its corpus, and a folder's files are those of its documents.
            let places = corpus.documents.iter().map(|document| &document.place).chain([&corpus.place]);
            for path in places.filter_map(|place| place.file.as_deref()).map(Path::new).filter(|path| path.is_file()) {
                times.entry(path.into()).or_insert_with(|| last_change(path));
            }
        }
        Self(times)
    }

    /// A gold of earlier inputs must not replace one that `adjudicate` has made of later ones.
    fn check(&self) -> Result<()> {
        match self.0.iter().find(|&(path, &time)| last_change(path) != time) {
            Some((path, _)) => Err(Error::usage(
                format!("`{}` has changed since the editor started", path.display()),
                "start the editor again, to take that in",
            )),
            None => Ok(()),
        }
    }
}

fn last_change(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

impl GoldWriter<'_> {
    /// At the start. An output that is not what would be written anyway may be someone's work. That is refused, unless it
    /// is an earlier gold of these `annotators` that `has_decisions`. A copy is then kept.
    pub fn write_first(
        &self,
        annotators: &[Corpus],
        has_decisions: bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(Delivery, Option<Diagnostic>)> {
        let destination = self.destination;
        let (written, loss) = write(&self.corpus, destination.target()?, &())?;
        let existing = Existing::at(&destination.output, &written, Replaces::GoldOnly);
        let is_at_risk = !existing.at_risk.is_empty() && !destination.force;
        if is_at_risk && !has_decisions {
            let output = destination.output.display();
            let message = format!("`{output}` already exists, and the editor cannot resume it without its decisions");
            return Err(Error::usage(message, "to edit that file, give it as the input and choose another output"));
        }
        // An annotator's own output may have decisions beside it too.
        let keeps_copy = is_at_risk && destination.holds_gold_of(annotators, &());
        destination.refuse_to_harm(&existing, keeps_copy)?;
        if keeps_copy {
            warnings.push(destination.keep_copy(&existing)?);
        }
        warnings.extend(self.save(&written, &existing)?);
        Ok((Delivery::Written { copy: None }, loss.map(|loss| loss.warning)))
    }

    fn save(&self, written: &Written, existing: &Existing) -> Result<Option<Diagnostic>> {
        save(&self.destination.output, written, &())?;
        receipt::issue(&self.destination.output, written, true);
        self.destination.remove_outdated(existing)
    }
}

impl<'a> OutputWriter for GoldWriter<'a> {
    type Work = Gold<'a>;
    type Copy = Document;

    fn saving<'w>(gold: &'w mut Gold<'a>) -> &'w mut Saving {
        &mut gold.saving
    }

    fn copy(gold: &Gold, key: DocumentKey) -> Document {
        gold.documents[key].settled.document.clone()
    }

    fn deliver(
        &mut self,
        copies: Vec<(DocumentKey, Document)>,
        on_foreign_files: OnForeignFiles,
    ) -> Result<(Delivery, Option<Diagnostic>)> {
        for (key, document) in copies {
            self.corpus.documents[key.index()] = document;
        }
        self.inputs.check()?;
        let output = &self.destination.output;
        let (written, loss) = write(&self.corpus, self.destination.target()?, &())?;
        let existing = Existing::at(output, &written, Replaces::GoldOnly);
        let copy = match (existing.at_risk.first(), on_foreign_files) {
            (Some(file), OnForeignFiles::Stop) => return Ok((Delivery::Stopped(file.clone()), None)),
            (Some(_), OnForeignFiles::KeepCopy) => Some(keep_copies(&existing.at_risk, output)?),
            _ => None,
        };
        self.save(&written, &existing)?;
        Ok((Delivery::Written { copy }, loss.map(|loss| loss.warning)))
    }
}
