//! Where a command writes an annotation, and what it may replace there.

use std::path::{Path, PathBuf};

use corefkit::internal::{SUPPORT, counted};
use corefkit::write::{OutputFormat, Written, write};
use corefkit::{Code, Corpus, Diagnostic, Document, Error, Input, Monitor, Place, ReadOptions, Result};
use serde::Deserialize;

use crate::files::{Existing, Replaces, check_not_an_input, keep_copies, receipt, save};
use crate::options::{InputOptions, choices};

/// Whether `path` stands for standard output.
pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Where an annotation is written.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Where to write")]
pub struct Destination {
    /// The file or folder to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The format to write [default: from the extension of OUT; jsonl for standard output]
    #[arg(long, value_name = "FORMAT", value_parser = choices::<OutputFormat>())]
    pub to: Option<OutputFormat>,
    /// Replace files that corefkit did not write, or that were changed since
    #[serde(default)]
    #[arg(long)]
    pub force: bool,
}

impl Destination {
    /// The format, if there is one and writing would harm none of the files that are read.
    pub fn check(&self, inputs: &[Input], options: &InputOptions) -> Result<OutputFormat> {
        if !is_standard_output(&self.output) {
            check_not_an_input(&self.output, inputs.iter().chain(&options.syntax.as_ref().map(Input::path)))?;
        }
        self.target()
    }

    /// The format to write.
    pub fn target(&self) -> Result<OutputFormat> {
        if !is_standard_output(&self.output) {
            return OutputFormat::for_path(&self.output, self.to);
        }
        match self.to.unwrap_or(OutputFormat::Jsonl) {
            folder @ (OutputFormat::Webanno | OutputFormat::Brat) => Err(Error::usage(
                format!("{folder} is a folder of files, which standard output cannot take"),
                "name a folder with -o",
            )),
            target => Ok(target),
        }
    }

    /// Saves `corpus`, unless that would destroy someone's work, or `options` are strict and there is a warning.
    ///
    /// What the format cannot hold is added to `warnings`. It gives the number of mentions that are left out.
    pub fn deliver(
        &self,
        corpus: &Corpus,
        options: &InputOptions,
        warnings: &mut Vec<Diagnostic>,
        monitor: &dyn Monitor,
    ) -> Result<usize> {
        self.deliver_made_from(corpus, &[], options, warnings, monitor)
    }

    /// The same, for a corpus that is the gold standard of `annotators` if there are any.
    pub(crate) fn deliver_made_from(
        &self,
        corpus: &Corpus,
        annotators: &[Corpus],
        options: &InputOptions,
        warnings: &mut Vec<Diagnostic>,
        monitor: &dyn Monitor,
    ) -> Result<usize> {
        let (written, loss) = write(corpus, self.target()?, monitor)?;
        let mentions_left_out = loss.as_ref().map_or(0, |loss| loss.mentions);
        warnings.extend(loss.map(|loss| loss.warning));
        options.check_strict(warnings)?;
        monitor.step("writing", 1, 1)?;
        if let (true, Written::File(text)) = (is_standard_output(&self.output), &written) {
            monitor.standard_output(text)?;
            return Ok(mentions_left_out);
        }
        let replaces = if annotators.is_empty() { Replaces::AnyOutput } else { Replaces::GoldOnly };
        let existing = Existing::at(&self.output, &written, replaces);
        let keeps_copy = !self.force && !existing.at_risk.is_empty() && self.holds_gold_of(annotators, monitor);
        self.refuse_to_harm(&existing, keeps_copy)?;
        if keeps_copy {
            warnings.push(self.keep_copy(&existing)?);
        }
        save(&self.output, &written, monitor)?;
        warnings.extend(self.remove_outdated(&existing)?);
        receipt::issue(&self.output, &written, !annotators.is_empty() || supporters(corpus).next().is_some());
        Ok(mentions_left_out)
    }

    /// Refuses to write over, or among, files that may be someone's work.
    ///
    /// For the editor, and no part of the API. `existing` must be of this output. With `keeps_copy`, the caller must
    /// call `keep_copy` before it saves.
    #[doc(hidden)]
    pub fn refuse_to_harm(&self, existing: &Existing, keeps_copy: bool) -> Result<()> {
        if self.force {
            return Ok(());
        }
        if let Some(file) = existing.at_risk.first().filter(|_| !keeps_copy) {
            let message = format!(
                "`{}` exists and may be someone's work: this command did not write it, or it was changed since",
                file.display()
            );
            return Err(Error::usage(message, "write somewhere else, or pass --force to replace it"));
        }
        if let Some(file) = existing.strangers.first() {
            let message = format!(
                "`{}` is not empty: `{}` would be read together with the new files",
                self.output.display(),
                file.display()
            );
            return Err(Error::usage(message, "write to a new folder, or pass --force to write among them"));
        }
        Ok(())
    }

    /// Whether the output, for which no receipt vouches, is all the same an earlier gold standard of `annotators`.
    ///
    /// Only `support` shows that. Decisions beside it do not, since an annotator's own work has those too.
    ///
    /// For the editor, and no part of the API. It does not look for a receipt, so ask it only of files that are at risk.
    #[doc(hidden)]
    pub fn holds_gold_of(&self, annotators: &[Corpus], monitor: &dyn Monitor) -> bool {
        if annotators.len() < 2 {
            return false;
        }
        let Ok(earlier) = corefkit::read(&Input::path(&self.output), &ReadOptions::default(), monitor) else {
            return false;
        };
        let names: Vec<&str> = annotators.iter().flat_map(|annotator| annotator.name.split('+')).collect();
        supporters(&earlier).next().is_some() && supporters(&earlier).all(|supporter| names.contains(&supporter))
    }

    /// Copies the files that are at risk, and gives the warning that says where to.
    ///
    /// For the editor, and no part of the API. `existing` must be of this output, and nothing may have been saved yet.
    #[doc(hidden)]
    pub fn keep_copy(&self, existing: &Existing) -> Result<Diagnostic> {
        let folder = keep_copies(&existing.at_risk, &self.output)?;
        let message = format!(
            "`{}` differed from what the inputs and decisions give, and is replaced; a copy is in `{}`",
            self.output.display(),
            folder.display()
        );
        Ok(Diagnostic::new(Code::Replaced, message).remedy("delete the copy if it holds nothing that you need"))
    }

    /// Removes what is left of an earlier output, and gives a warning if there was anything.
    ///
    /// For the editor, and no part of the API. `existing` must be of this output, from before the new one was saved, and
    /// that must have succeeded.
    #[doc(hidden)]
    pub fn remove_outdated(&self, existing: &Existing) -> Result<Option<Diagnostic>> {
        for file in &existing.outdated {
            std::fs::remove_file(file).map_err(|error| {
                let problem =
                    Diagnostic::new(Code::Io, format!("cannot remove this file of an earlier output: {error}"));
                problem.at(Place::file(file.display().to_string())).remedy("remove it, or it is read with the new ones")
            })?;
        }
        Ok(existing.outdated.first().map(|first| {
            let count = counted(existing.outdated.len(), "file");
            let message =
                format!("removed {count} that an earlier run wrote to this folder, such as `{}`", first.display());
            Diagnostic::new(Code::Replaced, message).remedy("to keep several outputs, give each a folder of its own")
        }))
    }
}

/// The annotators that the mentions of a gold standard name.
fn supporters(corpus: &Corpus) -> impl Iterator<Item = &str> {
    let mentions = corpus.documents.iter().flat_map(Document::mentions);
    mentions.filter_map(|mention| mention.attribute(SUPPORT)).flat_map(|names| names.split('+'))
}
