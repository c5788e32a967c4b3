//! The file beside a gold standard that keeps a person's decisions: `gold.jsonl.decisions.toml` for `gold.jsonl`.

use std::path::{Path, PathBuf};

use corefkit::adjudicate::{Decision, read_decisions};
use corefkit::write::OutputFormat;
use corefkit::{Choice, Error, Input, Result};

use crate::files::check_not_an_input;

/// What is added to the name of a gold standard for that of its decisions.
const EXTENSION: &str = "decisions.toml";

/// The decisions at `path`; none if there is no such file yet.
pub fn read_decisions_if_any(path: &Path) -> Result<Vec<Decision>> {
    if path.exists() { read_decisions(&Input::path(path)) } else { Ok(Vec::new()) }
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
