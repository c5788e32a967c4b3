//! What the user points to, and the files in it.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::SpanList;
use super::archive::{self, Member};
use crate::{Code, Diagnostic, Error, Place, Result, limits};

/// A file, a folder or an archive, on disk or in memory.
#[derive(Clone, Debug)]
pub struct Input {
    name: String,
    /// The name that the user gave it, which may choose one annotator of a project.
    given_name: Option<String>,
    path: PathBuf,
    bytes: Option<Arc<Vec<u8>>>,
    pub(crate) lists: Option<Arc<[SpanList]>>,
}

impl Input {
    /// A file, folder, `.gz` or `.zip`, named after its last component.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let name = match path.file_name() {
            Some(name) if path.is_dir() => name.to_string_lossy().into(),
            Some(name) => stem(&name.to_string_lossy()).into(),
            None => path.display().to_string(),
        };
        Self { name, given_name: None, path, bytes: None, lists: None }
    }

    /// The name and the path in an argument that may be written `NAME=PATH`.
    ///
    /// A path that exists is never split, since runs are often saved under names such as `lr=0.1`.
    pub fn split_name(argument: &Path) -> (Option<&str>, &Path) {
        match argument.to_str().and_then(|argument| argument.split_once('=')) {
            Some((name, path)) if !name.is_empty() && !name.contains('/') && !argument.exists() => {
                (Some(name), Path::new(path))
            }
            _ => (None, argument),
        }
    }

    /// The content of a file that messages call `name`.
    pub fn bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: stem(name).into(),
            given_name: None,
            path: name.into(),
            bytes: Some(Arc::new(bytes.into())),
            lists: None,
        }
    }

    /// Documents that are in memory already.
    pub fn spans(name: &str, documents: Vec<SpanList>) -> Self {
        Self { name: name.into(), given_name: None, path: name.into(), bytes: None, lists: Some(documents.into()) }
    }

    /// All that `reader` gives, such as standard input.
    pub fn reader(name: &str, reader: impl Read) -> Result<Self> {
        Ok(Self::bytes(name, read_within_limit(name, reader, 0)?))
    }

    /// Gives the system or annotator another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { given_name: Some(name.clone()), name, ..self }
    }

    pub(crate) fn given_name(&self) -> Option<&str> {
        self.given_name.as_deref()
    }

    /// Where several inputs have one name, as `ann/story.conll` and `bo/story.conll`, calls each after its folder.
    pub fn tell_apart(inputs: &mut [Self]) {
        let folder = |input: &Self| {
            input.path.parent().and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned())
        };
        let numbered = |(number, input): (usize, &Self)| Some(format!("{}#{}", input.name, number + 1));
        for step in 0..3 {
            let is_repeated = |input: &Self| inputs.iter().filter(|other| other.name == input.name).count() > 1;
            let new_name = |(number, input): (usize, &Self)| match step {
                _ if !is_repeated(input) => None,
                0 => folder(input),
                1 => Some(input.path.display().to_string()),
                _ => numbered((number, input)),
            };
            let names: Vec<_> = inputs.iter().enumerate().map(new_name).collect();
            inputs
                .iter_mut()
                .zip(names)
                .for_each(|(input, name)| input.name = name.unwrap_or(std::mem::take(&mut input.name)));
        }
    }

    /// The name of the system or annotator.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path on disk, if there is one.
    pub fn on_disk(&self) -> Option<&Path> {
        (self.bytes.is_none() && self.lists.is_none()).then_some(&self.path)
    }

    pub(crate) fn place(&self) -> Place {
        Place::file(self.path.display().to_string())
    }

    /// The files inside, in order of their paths, with archives opened.
    pub(crate) fn files(&self) -> Result<Files> {
        let listed = self.list()?;
        let folder = self.on_disk().and_then(Path::parent).filter(|_| listed.first().is_some_and(|file| file.chosen));
        Ok(Files {
            by_path: listed.iter().map(|file| file.relative.clone()).zip(0..).collect(),
            listed,
            folder: folder.map(Into::into),
        })
    }

    fn list(&self) -> Result<Vec<File>> {
        let name = self.path.display().to_string();
        let mut files = Vec::new();
        let mut budget = limits::TEXT_BYTES;
        if self.bytes.is_some() || !self.path.is_dir() {
            // Read once, since a pipe cannot be read again.
            let bytes = self.bytes.clone().map_or_else(|| read_path(&name, &self.path), Ok)?;
            let relative = self.path.file_name().unwrap_or_default().to_string_lossy().into();
            let file = File { chosen: true, ..File::new(name.into(), relative, Body::Memory(bytes.clone())) };
            if !archive::is_zip(&bytes) {
                return Ok(vec![file]);
            }
            File { relative: String::new(), ..file }.unzip(1, &mut budget, &mut files)?;
            return Ok(files);
        }
        let walk = WalkDir::new(&self.path).follow_links(true).sort_by_file_name().min_depth(1);
        for entry in walk.into_iter().filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
            let entry = entry.map_err(|error| unreadable(&name, error))?;
            if entry.file_type().is_file() {
                let inside = entry.path().strip_prefix(&self.path).unwrap_or(entry.path());
                let relative = inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
                let name = entry.path().display().to_string().into();
                let file = File::new(name, relative, Body::Disk(entry.into_path()));
                let mut budget = limits::TEXT_BYTES;
                file.add_to(0, &mut budget, &mut files)?;
            }
        }
        Ok(files)
    }
}

/// The files of an input.
pub(crate) struct Files {
    listed: Vec<File>,
    by_path: foldhash::HashMap<String, usize>,
    /// If the input is one file on disk, the folder in which its companions are looked for.
    folder: Option<PathBuf>,
}

impl Files {
    pub fn listed(&self) -> &[File] {
        &self.listed
    }

    /// The file at `path`, seen from the folder of `from`. Nothing if it is missing, or the path leads out of the input.
    pub fn companion(&self, from: &File, path: &str) -> Option<File> {
        let mut parts: Vec<&str> = from.relative.split('/').collect();
        parts.pop();
        for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
            if part == ".." { _ = parts.pop()? } else { parts.push(part) }
        }
        let relative = parts.join("/");
        let Some(folder) = &self.folder else { return Some(self.listed[*self.by_path.get(&relative)?].clone()) };
        let on_disk = folder.join(&relative);
        (on_disk.starts_with(folder) && on_disk.is_file())
            .then(|| File::new(on_disk.display().to_string().into(), relative, Body::Disk(on_disk)))
    }
}

/// One file of an input. It is read only when asked for.
#[derive(Clone)]
pub(crate) struct File {
    /// What messages call it.
    pub name: Arc<str>,
    /// Its path inside the input, with `/` between the parts.
    pub relative: String,
    /// Whether the user named this very file, and not a folder or archive around it.
    pub chosen: bool,
    /// Whose annotation it is, if a project export says so by its place.
    pub annotator: Option<String>,
    /// The name of its document, likewise.
    pub document: Option<String>,
    /// Whether the export says that its annotator has not finished it.
    pub is_in_progress: bool,
    body: Body,
}

#[derive(Clone)]
enum Body {
    Disk(PathBuf),
    Memory(Arc<Vec<u8>>),
    Zip(Member),
}

impl File {
    fn new(name: Arc<str>, relative: String, body: Body) -> Self {
        Self { name, relative, chosen: false, annotator: None, document: None, is_in_progress: false, body }
    }

    /// The content, unpacked if it is gzip.
    pub fn bytes(&self) -> Result<Arc<Vec<u8>>> {
        let bytes = match &self.body {
            Body::Disk(path) => read_path(&self.name, path)?,
            Body::Memory(bytes) => bytes.clone(),
            Body::Zip(member) => Arc::new(member.unpack(&self.name)?),
        };
        Ok(if archive::is_gzip(&bytes) { Arc::new(archive::gunzip(&self.name, &bytes)?) } else { bytes })
    }

    /// The path inside the input, without `.gz` and the extension.
    pub fn relative_stem(&self) -> &str {
        stem(&self.relative)
    }

    /// The name without its folders, `.gz` and the extension.
    pub fn stem(&self) -> &str {
        self.relative_stem().rsplit('/').next().unwrap_or_default()
    }

    /// The extension in lower case, leaving `.gz` aside.
    pub fn extension(&self) -> String {
        let after_stem = &self.relative[self.relative_stem().len()..];
        after_stem.split('.').nth(1).unwrap_or_default().to_lowercase()
    }

    fn add_to(self, depth: usize, budget: &mut u64, files: &mut Vec<File>) -> Result<()> {
        if self.extension() == "zip" {
            return self.unzip(depth + 1, budget, files);
        }
        files.push(self);
        Ok(())
    }

    fn unzip(self, depth: usize, budget: &mut u64, files: &mut Vec<File>) -> Result<()> {
        if depth > limits::ARCHIVE_DEPTH {
            let problem = Diagnostic::new(Code::Limit, format!("archives are nested more than {} deep", depth - 1));
            return Err(problem.at(Place::file(self.name)).remedy("unpack the outer ones").into());
        }
        for (path, member) in archive::members(&self.name, self.bytes()?, budget)? {
            if !path.split('/').any(is_hidden) {
                let relative =
                    if self.relative.is_empty() { path.clone() } else { format!("{}/{path}", self.relative) };
                let name = format!("{}/{path}", self.name).into();
                File::new(name, relative, Body::Zip(member)).add_to(depth, budget, files)?;
            }
        }
        Ok(())
    }
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name != "." || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
}

/// A path or a name without `.gz` and the extension.
pub(crate) fn stem(path: &str) -> &str {
    let path = path.strip_suffix(".gz").unwrap_or(path);
    match path.rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() && !extension.contains('/') => stem,
        _ => path,
    }
}

fn read_path(name: &str, path: &Path) -> Result<Arc<Vec<u8>>> {
    let open = || -> io::Result<_> { std::fs::File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))) };
    let (size, file) = open().map_err(|error| unreadable(name, error))?;
    read_within_limit(name, file, size).map(Arc::new)
}

/// Reads to the end. `size` is what the reader is said to hold.
pub(super) fn read_within_limit(name: &str, reader: impl Read, size: u64) -> Result<Vec<u8>> {
    if size > limits::TEXT_BYTES {
        return Err(too_large(name));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize + 1).map_err(|error| unreadable(name, error))?;
    reader.take(limits::TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, error))?;
    if bytes.len() as u64 > limits::TEXT_BYTES { Err(too_large(name)) } else { Ok(bytes) }
}

pub(super) fn unreadable(name: &str, error: impl std::fmt::Display) -> Error {
    let problem = Diagnostic::new(Code::Io, format!("cannot read it: {error}"));
    problem.at(Place::file(name)).remedy("check the path, and that the file is whole").into()
}

pub(super) fn too_large(name: &str) -> Error {
    let problem = Diagnostic::new(Code::Limit, "it holds more than the limit of 4 GiB of text");
    problem.at(Place::file(name)).remedy("split it into a folder of smaller files").into()
}
