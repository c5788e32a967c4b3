//! The file beside a gold standard that keeps a person's decisions: `gold.jsonl.decisions.toml` for `gold.jsonl`.

use std::fs;
use std::path::{Path, PathBuf};

use corefkit::adjudicate::DecisionsFile;
use corefkit::write::{OutputFormat, Written};
use corefkit::{Choice, Error, Input, Monitor, Result};

use crate::files::{cannot_write, check_not_an_input, lock_file, save};

/// What is added to the name of a gold standard for that of its decisions.
const EXTENSION: &str = "decisions.toml";
const GUIDELINES_EXTENSION: &str = "guidelines.toml";

/// A decisions file on disk, which the editor, `adjudicate` and a person may all change.
pub struct DecisionStore {
    path: PathBuf,
    /// What it holds. Saving writes this.
    pub file: DecisionsFile,
    /// Its bytes when it was last read or saved; none if there was no file.
    seen: Option<Vec<u8>>,
}

impl DecisionStore {
    /// It is empty if there is no such file yet.
    pub fn open(path: &Path) -> Result<Self> {
        // Should the file change between the two readings, it is taken for changed later.
        let seen = fs::read(path).ok();
        let file = if path.exists() { DecisionsFile::read(&Input::path(path))? } else { DecisionsFile::default() };
        Ok(Self { path: path.into(), file, seen })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether there was a file.
    pub fn exists(&self) -> bool {
        self.seen.is_some()
    }

    /// Whether someone else has changed the file since it was read or saved.
    pub fn is_outdated(&self) -> bool {
        fs::read(&self.path).ok() != self.seen
    }

    /// Writes the file, unless that would lose what someone else has put there.
    pub fn save(&mut self, monitor: &dyn Monitor) -> Result<()> {
        let text = self.file.to_text();
        // With this, the editor and `adjudicate` cannot both find the file unchanged, and then both write it.
        let lock = lock_file(&self.path)?;
        lock.lock().map_err(|error| cannot_write(&self.path, &error))?;
        if self.is_outdated() {
            let message = format!("another program has just changed `{}`", self.path.display());
            return Err(Error::usage(message, "try again"));
        }
        save(&self.path, &Written::File(text.clone()), monitor)?;
        self.seen = Some(text.into_bytes());
        Ok(())
    }
}

/// Where the rules are kept that a person makes in adjudicating, if no guidelines are named: beside the `decisions`.
pub fn guidelines_beside(decisions: &Path) -> PathBuf {
    match gold_of(decisions) {
        Some(gold) => gold.with_added_extension(GUIDELINES_EXTENSION),
        None => decisions.with_extension(GUIDELINES_EXTENSION),
    }
}

/// The decisions file of `output`, or else that of the same gold in another format: `gold.jsonl`'s for `gold.conllu`.
///
/// If neither exists, it is the one that `output` is to have.
pub(crate) fn find_beside(output: &Path, inputs: &[Input]) -> Result<PathBuf> {
    let of_output = output.with_added_extension(EXTENSION);
    if of_output.exists() {
        return Ok(of_output);
    }
    let mut others = files_beside(output);
    others.retain(|file| holds_decisions_on(output, file, inputs));
    others.sort();
    match &others[..] {
        [] => Ok(of_output),
        [other] => Ok(other.clone()),
        [first, second, ..] => Err(Error::usage(
            format!("both `{}` and `{}` hold decisions on this gold", first.display(), second.display()),
            "choose one with --decisions",
        )),
    }
}

/// All that is in the folder of `output`. That folder may not exist yet.
fn files_beside(output: &Path) -> Vec<PathBuf> {
    let Ok(entries) = output.with_file_name(".").read_dir() else { return Vec::new() };
    entries.flatten().map(|entry| output.with_file_name(entry.file_name())).collect()
}

/// Whether `file` is named after the same gold as `output`, in any format.
fn holds_decisions_on(output: &Path, file: &Path, inputs: &[Input]) -> bool {
    let Some(gold) = gold_of(file) else { return false };
    // An input has its decisions in it already.
    without_format(gold) == without_format(output) && check_not_an_input(gold, inputs).is_ok()
}

/// The gold that `file` is named after; none if it is not named as a decisions file.
fn gold_of(file: &Path) -> Option<&Path> {
    Some(Path::new(file.to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?))
}

/// The name of a file or a folder, without an extension that names its format.
fn without_format(path: &Path) -> String {
    // A path such as `..` has no name.
    let Some(name) = path.file_name() else { return String::new() };
    let name = name.to_string_lossy();
    if let Some((stem, extension)) = name.trim_end_matches(".gz").rsplit_once('.')
        && OutputFormat::for_path(path, OutputFormat::from_name(extension).ok()).is_ok()
    {
        return stem.into();
    }
    name.into()
}
