//! One file of an input, wherever its bytes are.

use std::path::PathBuf;
use std::sync::Arc;

use super::archive::{self, Member};
use super::bounded::read_path;
use crate::Result;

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
    /// The name of its document, if a project export says so by its place.
    pub document: Option<String>,
    /// Whether the export says that its annotator has not finished it.
    pub is_in_progress: bool,
    body: Body,
}

/// Where a file's bytes are.
#[derive(Clone)]
pub(super) enum Body {
    Disk(PathBuf),
    Memory(Arc<Vec<u8>>),
    Zip(Member),
}

impl File {
    pub(super) fn new(name: Arc<str>, relative: String, body: Body) -> Self {
        Self { name, relative, chosen: false, annotator: None, document: None, is_in_progress: false, body }
    }

    /// The content, unpacked if it is gzip.
    pub fn bytes(&self) -> Result<Arc<Vec<u8>>> {
        let bytes = match &self.body {
            Body::Disk(path) => Arc::new(read_path(&self.name, path)?),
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
        let path = self.relative_stem();
        path.rsplit_once('/').map_or(path, |(_folders, name)| name)
    }

    /// The extension in lower case, leaving `.gz` aside. It is empty if there is none.
    pub fn extension(&self) -> String {
        let after_stem = &self.relative[self.relative_stem().len()..];
        after_stem.split('.').nth(1).unwrap_or("").to_lowercase()
    }
}

/// A path or a name without `.gz` and the extension.
pub(crate) fn stem(path: &str) -> &str {
    let path = path.strip_suffix(".gz").unwrap_or(path);
    match path.rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() && !extension.contains('/') => stem,
        _ => path,
    }
}
