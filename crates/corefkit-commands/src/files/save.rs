//! Puts files on disk whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::NamedTempFile;

use corefkit::write::Written;
use corefkit::{Code, Diagnostic, Error, Monitor, Place, Result};

/// The permissions that any new file asks for on Unix, before the user's mask takes some away.
const FILE_MODE: u32 = 0o666;

/// Those of a new folder.
const FOLDER_MODE: u32 = 0o777;

/// Writes to a temporary place beside `path`, and then renames. A file whose name ends in `.gz` is packed.
///
/// A folder that exists keeps its other files. A file that is read-only is never replaced. The `monitor` is
/// told when saving begins and ends, and may cancel the writing of a folder.
pub fn save(path: &Path, written: &Written, monitor: &dyn Monitor) -> Result<()> {
    match written {
        Written::File(text) => save_bytes(path, text.as_bytes(), monitor),
        Written::Folder(files) => {
            monitor.saving(true);
            let saved = save_folder(path, files, monitor);
            monitor.saving(false);
            saved
        }
    }
}

/// As [`save`], for one file that need not be text.
pub(crate) fn save_bytes(path: &Path, bytes: &[u8], monitor: &dyn Monitor) -> Result<()> {
    let existing = fs::metadata(path).ok();
    // Renaming would replace a pipe or a device instead of writing to it.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes).map_err(|error| cannot_write(path, &error));
    }
    if is_protected(path, bytes)? {
        return Ok(());
    }
    monitor.saving(true);
    let saved = save_file(path, bytes, existing).map_err(|error| cannot_write(path, &error));
    monitor.saving(false);
    saved
}

/// The file keeps the permissions of an `existing` one.
fn save_file(path: &Path, bytes: &[u8], existing: Option<fs::Metadata>) -> io::Result<()> {
    let staged = StagedFile::write(path, bytes)?;
    let file = staged.temporary.as_file();
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    file.sync_all()?;
    staged.move_into_place()
}

/// For a small file that can be done without, and is not worth waiting for the disk.
pub(super) fn save_without_syncing(path: &Path, text: &str) -> io::Result<()> {
    StagedFile::write(path, text.as_bytes())?.move_into_place()
}

/// A file that is written in full, but still has a temporary name.
struct StagedFile {
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl StagedFile {
    fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        // A link stays, and the file that it leads to is replaced. A new file has no real path yet.
        let destination = path.canonicalize().unwrap_or(path.into());
        let mut temporary = temporary(FILE_MODE).tempfile_in(create_parent(&destination)?)?;
        if path.extension().is_some_and(|extension| extension == "gz") {
            let mut encoder = GzEncoder::new(&mut temporary, Compression::default());
            encoder.write_all(bytes)?;
            encoder.try_finish()?;
        } else {
            temporary.as_file_mut().write_all(bytes)?;
        }
        Ok(Self { temporary, destination })
    }

    fn move_into_place(self) -> io::Result<()> {
        self.temporary.persist(self.destination)?;
        Ok(())
    }
}

/// Writes all files to a temporary folder. That becomes `folder` if there is none, and otherwise they move there.
fn save_folder(folder: &Path, files: &[(String, String)], monitor: &dyn Monitor) -> Result<()> {
    let failed = |error| cannot_write(folder, &error);
    let exists = folder.is_dir();
    let parent = if exists { folder } else { create_parent(folder).map_err(failed)? };
    let staging = temporary(FOLDER_MODE).tempdir_in(parent).map_err(failed)?;
    let mut staged_names = Vec::new();
    for (done, (name, text)) in files.iter().enumerate() {
        monitor.step("saving", done, files.len())?;
        if exists && is_protected(&folder.join(name), text.as_bytes())? {
            continue;
        }
        fs::write(staging.path().join(name), text).map_err(failed)?;
        staged_names.push(name);
    }
    if exists {
        for name in staged_names {
            fs::rename(staging.path().join(name), folder.join(name)).map_err(failed)?;
        }
    } else {
        fs::rename(staging.path(), folder).map_err(failed)?;
        // Nothing is left at the temporary path to be removed.
        _ = staging.keep();
    }
    Ok(())
}

/// Copies `files` to a new folder beside `output`, such as `gold.jsonl.old1`, and gives that.
pub fn keep_copies(files: &[PathBuf], output: &Path) -> Result<PathBuf> {
    // It will not be replaced, so a copy would only be litter.
    if let Some(file) = files.iter().find(|file| is_read_only(file)) {
        return Err(read_only(file));
    }
    let mut paths = (1..).map(|number| output.with_added_extension(format!("old{number}")));
    let folder = paths.find(|path| !path.exists()).expect("the numbers do not end");
    copy_to_new_folder(files, &folder).map_err(|error| cannot_write(&folder, &error))?;
    Ok(folder)
}

fn copy_to_new_folder(files: &[PathBuf], folder: &Path) -> io::Result<()> {
    fs::create_dir(folder)?;
    for file in files {
        let name = file.file_name().ok_or(io::ErrorKind::InvalidInput)?;
        fs::copy(file, folder.join(name))?;
    }
    Ok(())
}

/// Whether `path` is read-only and has `bytes` already. It is an error if it is read-only and has something else.
///
/// Renaming needs no permission on the file that it replaces, but making a file read-only says that it is to stay.
fn is_protected(path: &Path, bytes: &[u8]) -> Result<bool> {
    if !is_read_only(path) {
        return Ok(false);
    }
    if fs::read(path).is_ok_and(|present| present == bytes) {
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

/// The error for a file that could not be written.
pub fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let problem =
        Diagnostic::new(Code::Io, format!("cannot write it: {error}")).at(Place::file(path.display().to_string()));
    problem.remedy("check the path, and that there is room").into()
}

/// Makes a file or a folder that is hidden, so that no reader takes it for an annotation.
fn temporary(#[cfg_attr(not(unix), allow(unused_variables))] mode: u32) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    builder.prefix(".corefkit-");
    builder
}

/// Makes sure that the folder which holds `path` is there, and gives it.
fn create_parent(path: &Path) -> io::Result<&Path> {
    let parent = match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    };
    fs::create_dir_all(parent)?;
    Ok(parent)
}
