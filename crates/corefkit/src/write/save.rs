//! Puts files on disk whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;

use super::Written;
use crate::{Code, Diagnostic, Error, Monitor, Place, Result};

/// Writes to a temporary place beside `path`, and then renames. A file whose name ends in `.gz` is packed.
///
/// A folder that exists keeps its other files. A file that is read-only is never replaced.
pub fn save(path: &Path, written: &Written) -> Result<()> {
    save_watched(path, written, &())
}

/// The same, telling `monitor`, which may cancel the writing of a folder.
pub(crate) fn save_watched(path: &Path, written: &Written, monitor: &dyn Monitor) -> Result<()> {
    let existing = fs::metadata(path).ok();
    // Renaming would replace a pipe or a device instead of writing to it.
    if let Written::File(text) = written
        && existing.as_ref().is_some_and(|existing| !existing.is_file())
    {
        return fs::write(path, text).map_err(|error| failure(path, &error));
    }
    if let Written::File(text) = written
        && is_protected(path, text)?
    {
        return Ok(());
    }
    monitor.saving(true);
    let saved = match written {
        Written::File(text) => save_file(path, text, existing, true).map_err(|error| failure(path, &error)),
        Written::Folder(files) => save_folder(path, files, monitor),
    };
    monitor.saving(false);
    saved
}

/// For a small file that can be done without, and is not worth waiting for the disk.
pub(super) fn save_without_syncing(path: &Path, text: &str) -> io::Result<()> {
    save_file(path, text, None, false)
}

/// Whether `path` is read-only and has `text` already. It is an error if it is read-only and has something else.
///
/// Renaming needs no permission on the file that it replaces, but making a file read-only says that it is to stay.
fn is_protected(path: &Path, text: &str) -> Result<bool> {
    if !is_read_only(path) {
        return Ok(false);
    }
    if fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()) {
        return Ok(true);
    }
    Err(read_only(path))
}

fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly())
}

fn read_only(path: &Path) -> Error {
    let problem = Diagnostic::new(Code::Io, "it is read-only").at(Place::file(path.display().to_string()));
    problem.remedy("write somewhere else, or make it writable").into()
}

fn failure(path: &Path, error: &io::Error) -> Error {
    let problem =
        Diagnostic::new(Code::Io, format!("cannot write it: {error}")).at(Place::file(path.display().to_string()));
    problem.remedy("check the path, and that there is room").into()
}

/// Copies `files` to a new folder beside `output`, and gives that.
pub(crate) fn keep_copies(files: &[PathBuf], output: &Path) -> Result<PathBuf> {
    // It will not be replaced, so a copy would only be litter.
    if let Some(file) = files.iter().find(|file| is_read_only(file)) {
        return Err(read_only(file));
    }
    let folder = (1..)
        .map(|number| output.with_added_extension(format!("old{number}")))
        .find(|path| !path.exists())
        .unwrap_or_default();
    let copy = |file: &PathBuf| fs::copy(file, folder.join(file.file_name().unwrap_or_default())).map(drop);
    fs::create_dir(&folder).and_then(|()| files.iter().try_for_each(copy)).map_err(|error| failure(&folder, &error))?;
    Ok(folder)
}

/// Hidden, so that no reader takes it for an annotation, and with the permissions of any new file.
fn temporary(mode: u32) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    _ = mode;
    builder.prefix(".corefkit-");
    builder
}

fn folder_of(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map(|()| folder)
}

fn save_file(path: &Path, text: &str, existing: Option<fs::Metadata>, syncs: bool) -> io::Result<()> {
    let real = path.canonicalize().unwrap_or(path.into());
    let mut file = temporary(0o666).tempfile_in(folder_of(&real)?)?;
    if path.extension().is_some_and(|extension| extension == "gz") {
        let mut encoder = GzEncoder::new(&mut file, Default::default());
        encoder.write_all(text.as_bytes()).and_then(|()| encoder.try_finish())?;
    } else {
        file.as_file_mut().write_all(text.as_bytes())?;
    }
    existing.map_or(Ok(()), |existing| file.as_file().set_permissions(existing.permissions()))?;
    if syncs {
        file.as_file().sync_all()?;
    }
    file.persist(real).map(drop).map_err(|failed| failed.error)
}

fn save_folder(path: &Path, files: &[(String, String)], monitor: &dyn Monitor) -> Result<()> {
    let failed = |error| failure(path, &error);
    let exists = path.is_dir();
    let parent = if exists { path } else { folder_of(path).map_err(failed)? };
    let scratch = temporary(0o777).tempdir_in(parent).map_err(failed)?;
    let mut names = Vec::new();
    for (done, (name, text)) in files.iter().enumerate() {
        monitor.step("saving", done, files.len())?;
        if !(exists && is_protected(&path.join(name), text)?) {
            fs::write(scratch.path().join(name), text).map_err(failed)?;
            names.push(name);
        }
    }
    let moved = match exists {
        true => names.iter().try_for_each(|name| fs::rename(scratch.path().join(name), path.join(name))),
        false => fs::rename(scratch.path(), path).map(|()| _ = scratch.keep()),
    };
    moved.map_err(failed)
}
