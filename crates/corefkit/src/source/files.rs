//! The files of an input, with folders walked and zip archives opened.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use walkdir::{DirEntry, WalkDir};

use super::archive;
use super::bounded::unreadable;
use super::file::{Body, File};
use crate::id::id_type;
use crate::{Code, Diagnostic, IdVec, Place, Result, limits};

id_type! {
    /// The place of a file in [`Files::listed`].
    struct FileId;
}

/// The files of an input.
pub(crate) struct Files {
    listed: IdVec<FileId, File>,
    by_path: HashMap<String, FileId>,
    /// If the input is one file on disk, the folder in which its companions are looked for.
    folder: Option<PathBuf>,
}

impl Files {
    fn new(listed: Vec<File>, folder: Option<PathBuf>) -> Self {
        let listed = IdVec::from(listed);
        let by_path = listed.with_ids().map(|(id, file)| (file.relative.clone(), id)).collect();
        Self { listed, by_path, folder }
    }

    /// The files inside `folder`, at any depth, but for hidden ones.
    pub(super) fn in_folder(folder: &Path) -> Result<Self> {
        let mut listed = Vec::new();
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().min_depth(1);
        for entry in walk.into_iter().filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
            let entry = entry.map_err(|error| unreadable(&folder.display().to_string(), error))?;
            if entry.file_type().is_file() {
                Unzipper::new(&mut listed).add(file_in_folder(entry, folder), 0)?;
            }
        }
        Ok(Self::new(listed, None))
    }

    /// The file that the user named or, if it is a zip archive, the files inside it.
    ///
    /// `folder` is the one that it is in, if it is on disk.
    pub(super) fn from_named_file(path: &Path, bytes: Arc<Vec<u8>>, folder: Option<&Path>) -> Result<Self> {
        let name = path.display().to_string().into();
        if archive::is_zip(&bytes) {
            // The archive is the input itself, so its name is no part of its files' paths.
            let archive = File::new(name, String::new(), Body::Memory(bytes));
            let mut listed = Vec::new();
            Unzipper::new(&mut listed).add_members(&archive, 1)?;
            return Ok(Self::new(listed, None));
        }
        // Bytes in memory may have any name, also an empty one.
        let relative = path.file_name().unwrap_or_default().to_string_lossy().into();
        let mut file = File::new(name, relative, Body::Memory(bytes));
        file.chosen = true;
        Ok(Self::new(vec![file], folder.map(Path::to_path_buf)))
    }

    /// In the order of their paths.
    pub fn listed(&self) -> &[File] {
        &self.listed
    }

    /// The file at `path`, seen from the folder of `from`.
    ///
    /// Nothing if it is missing, or the path leads out of the input.
    pub fn companion(&self, from: &File, path: &str) -> Option<File> {
        let relative = resolve(&from.relative, path)?;
        let Some(folder) = &self.folder else {
            let id = *self.by_path.get(&relative)?;
            return Some(self.listed[id].clone());
        };
        let on_disk = folder.join(&relative);
        if !on_disk.starts_with(folder) || !on_disk.is_file() {
            return None;
        }
        Some(File::new(on_disk.display().to_string().into(), relative, Body::Disk(on_disk)))
    }
}

/// Where `path` leads from the folder of the file `from`: `../c` from `a/b/x` is `a/c`.
///
/// Nothing if it leads above the top.
fn resolve(from: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

fn file_in_folder(entry: DirEntry, folder: &Path) -> File {
    let inside = entry.path().strip_prefix(folder).unwrap_or(entry.path());
    let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
    let relative = parts.join("/");
    let name = entry.path().display().to_string().into();
    File::new(name, relative, Body::Disk(entry.into_path()))
}

fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && name != ".") || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
}

/// Lists the files in one archive and in the archives inside it, which share one limit on their size.
struct Unzipper<'a> {
    listed: &'a mut Vec<File>,
    /// The unpacked bytes that further files may have.
    bytes_left: u64,
}

impl<'a> Unzipper<'a> {
    fn new(listed: &'a mut Vec<File>) -> Self {
        Self { listed, bytes_left: limits::TEXT_BYTES }
    }

    /// Lists `file` or, if it is a `.zip`, its members. `depth` counts the archives around it.
    fn add(&mut self, file: File, depth: usize) -> Result<()> {
        if file.extension() == "zip" {
            return self.add_members(&file, depth + 1);
        }
        self.listed.push(file);
        Ok(())
    }

    /// `depth` counts the archives around the members.
    fn add_members(&mut self, archive: &File, depth: usize) -> Result<()> {
        if depth > limits::ARCHIVE_DEPTH {
            let problem = Diagnostic::new(Code::Limit, format!("archives are nested more than {} deep", depth - 1));
            return Err(problem.at(Place::file(archive.name.clone())).remedy("unpack the outer ones").into());
        }
        for (path, member) in archive::members(&archive.name, archive.bytes()?, &mut self.bytes_left)? {
            if path.split('/').any(is_hidden) {
                continue;
            }
            let name = format!("{}/{path}", archive.name).into();
            let relative = if archive.relative.is_empty() { path } else { format!("{}/{path}", archive.relative) };
            self.add(File::new(name, relative, Body::Zip(member)), depth)?;
        }
        Ok(())
    }
}
