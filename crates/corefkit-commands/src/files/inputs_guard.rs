//! Keeps an output away from the files that are read.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use corefkit::{Error, Input, Result};

/// Refuses an output that is one of `inputs`, is inside one, holds one, or may be read with one, also by way of a link.
pub fn check_not_an_input<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Input>) -> Result<()> {
    let Some(real_output) = real_path(output) else { return Ok(()) };
    for input in inputs.into_iter().filter_map(Input::on_disk) {
        for path in paths_read_through(input) {
            let Some(real_input) = real_path(&path) else { continue };
            if overlap(&real_input, &real_output) || is_companion(&real_output, &real_input) {
                let message = format!("writing `{}` would change the input `{}`", output.display(), input.display());
                return Err(Error::usage(message, "write somewhere else"));
            }
        }
    }
    Ok(())
}

/// Where `path` leads. A new file has no real path yet, but the nearest folder above it that exists has one.
fn real_path(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    for ancestor in absolute.ancestors() {
        if let Ok(real_ancestor) = ancestor.canonicalize()
            && let Ok(rest) = absolute.strip_prefix(ancestor)
        {
            return Some(real_ancestor.join(rest));
        }
    }
    None
}

fn overlap(a: &Path, b: &Path) -> bool {
    a.starts_with(b) || b.starts_with(a)
}

/// `input` itself, and the paths that may lead out of it: the links in a folder, and the text beside brat's standoff.
fn paths_read_through(input: &Path) -> Vec<PathBuf> {
    let mut paths = vec![input.to_owned()];
    if input.is_dir() {
        // What cannot be walked cannot be read either, and reading will say so.
        let entries = WalkDir::new(input).follow_links(true).into_iter().flatten();
        paths.extend(entries.filter(|entry| entry.path_is_symlink()).map(|entry| entry.into_path()));
    } else if has_extension(input, &["ann"]) {
        paths.push(input.with_extension("txt"));
    }
    paths
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

/// Whether `file` may be read with `input`. brat and MMAX2 spread a document over several files.
fn is_companion(file: &Path, input: &Path) -> bool {
    let is_near = input.parent().is_some_and(|folder| file.starts_with(folder));
    is_near && has_extension(input, &["ann", "mmax"]) && has_extension(file, &["txt", "conf", "xml"]) && file.exists()
}
