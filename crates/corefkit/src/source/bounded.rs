//! Reads bytes into memory, never past the limit on text.

use std::io::Read;
use std::path::Path;

use crate::{Code, Diagnostic, Error, Place, Result, limits};

/// Reads a file that messages call `name`.
pub(super) fn read_path(name: &str, path: &Path) -> Result<Vec<u8>> {
    let file = std::fs::File::open(path).map_err(|error| unreadable(name, error))?;
    let metadata = file.metadata().map_err(|error| unreadable(name, error))?;
    read_within_limit(name, file, metadata.len())
}

/// Reads to the end. `stated_size` is what the reader is said to hold, or 0 if that is not known.
pub(super) fn read_within_limit(name: &str, reader: impl Read, stated_size: u64) -> Result<Vec<u8>> {
    if stated_size > limits::TEXT_BYTES {
        return Err(too_large(name));
    }
    let mut bytes = Vec::new();
    // With one byte to spare, the end is found without growing.
    bytes.try_reserve_exact(stated_size as usize + 1).map_err(|error| unreadable(name, error))?;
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
