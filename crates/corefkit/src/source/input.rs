//! What the user points to.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bounded::{read_path, read_within_limit};
use super::file::stem;
use super::files::Files;
use super::memory::SpanList;
use crate::{Place, Result};

/// A file, a folder or an archive, on disk or in memory.
#[derive(Clone, Debug)]
pub struct Input {
    name: String,
    /// The name that the user gave it, which may choose one annotator of a project.
    given_name: Option<String>,
    /// Where it is or, if it is in memory, what messages call it.
    path: PathBuf,
    storage: Storage,
}

#[derive(Clone, Debug)]
enum Storage {
    Disk,
    Bytes(Arc<Vec<u8>>),
    SpanLists(Arc<[SpanList]>),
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
        Self { name, given_name: None, path, storage: Storage::Disk }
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
        let storage = Storage::Bytes(Arc::new(bytes.into()));
        Self { name: stem(name).into(), given_name: None, path: name.into(), storage }
    }

    /// Documents that are in memory already.
    pub fn spans(name: &str, documents: Vec<SpanList>) -> Self {
        Self { name: name.into(), given_name: None, path: name.into(), storage: Storage::SpanLists(documents.into()) }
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
    ///
    /// Those that are still alike get their whole path, and those that are alike even then get a number.
    pub fn tell_apart(inputs: &mut [Self]) {
        for (_, input) in namesakes(inputs) {
            if let Some(folder) = input.path.parent().and_then(Path::file_name) {
                input.name = folder.to_string_lossy().into_owned();
            }
        }
        for (_, input) in namesakes(inputs) {
            input.name = input.path.display().to_string();
        }
        for (number, input) in namesakes(inputs) {
            input.name = format!("{}#{number}", input.name);
        }
    }

    /// The name of the system or annotator.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path on disk, if there is one.
    pub fn on_disk(&self) -> Option<&Path> {
        match self.storage {
            Storage::Disk => Some(&self.path),
            Storage::Bytes(_) | Storage::SpanLists(_) => None,
        }
    }

    /// Its documents, if they were handed over as [spans](Self::spans).
    pub(crate) fn span_lists(&self) -> Option<&[SpanList]> {
        match &self.storage {
            Storage::SpanLists(lists) => Some(lists),
            Storage::Disk | Storage::Bytes(_) => None,
        }
    }

    pub(crate) fn place(&self) -> Place {
        Place::file(self.path.display().to_string())
    }

    /// The files inside, in order of their paths, with archives opened.
    pub(crate) fn files(&self) -> Result<Files> {
        let bytes = if let Storage::Bytes(bytes) = &self.storage {
            bytes.clone()
        } else if self.path.is_dir() {
            return Files::in_folder(&self.path);
        } else {
            // Read once, since a pipe cannot be read again.
            Arc::new(read_path(&self.path.display().to_string(), &self.path)?)
        };
        let folder = self.on_disk().and_then(Path::parent);
        Files::from_named_file(&self.path, bytes, folder)
    }
}

/// The inputs whose name another has too, each with its number among all, counted from 1.
fn namesakes(inputs: &mut [Input]) -> Vec<(usize, &mut Input)> {
    let names: Vec<String> = inputs.iter().map(|input| input.name.clone()).collect();
    let numbered = (1..).zip(inputs);
    numbered.filter(|(_, input)| names.iter().filter(|&name| *name == input.name).count() > 1).collect()
}
