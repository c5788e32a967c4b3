//! Gzip and zip, unpacked in memory and never past the limit on text.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::bounded::{read_within_limit, too_large, unreadable};
use crate::{Result, limits};

/// Up to this size, gzip is unpacked without first counting what it holds.
const TRUSTED_BYTES: u64 = 256 << 20;

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

/// An archive begins with its first file or, if it is empty, with the end of its directory.
pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(super) fn gunzip(name: &str, packed: &[u8]) -> Result<Vec<u8>> {
    let mut decoder = MultiGzDecoder::new(packed);
    let start = read_within_limit(name, decoder.by_ref().take(TRUSTED_BYTES), 0)?;
    if (start.len() as u64) < TRUSTED_BYTES {
        return Ok(start);
    }
    // Counting needs no memory, so a small file that unpacks to a huge one is refused cheaply.
    drop(start);
    let mut rest = decoder.take(limits::TEXT_BYTES + 1 - TRUSTED_BYTES);
    let rest_size = io::copy(&mut rest, &mut io::sink()).map_err(|error| unreadable(name, error))?;
    read_within_limit(name, MultiGzDecoder::new(packed), TRUSTED_BYTES + rest_size)
}

/// An archive's bytes, which each member can read through a cursor of its own.
#[derive(Clone)]
struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A file in a zip archive.
#[derive(Clone)]
pub(super) struct Member {
    archive: ZipArchive<Cursor<SharedBytes>>,
    index: usize,
}

impl Member {
    pub(super) fn unpack(&self, name: &str) -> Result<Vec<u8>> {
        let mut archive = self.archive.clone();
        let file = archive.by_index(self.index).map_err(|error| unreadable(name, error))?;
        let size = file.size();
        // One byte more shows whether the file goes on past its stated size.
        let bytes = read_within_limit(name, file.take(size + 1), size)?;
        if bytes.len() as u64 == size { Ok(bytes) } else { Err(unreadable(name, "the archive misstates its size")) }
    }
}

/// The files of a zip archive with their paths, in the order of those. Their sizes are subtracted from `bytes_left`.
pub(super) fn members(name: &str, bytes: Arc<Vec<u8>>, bytes_left: &mut u64) -> Result<Vec<(String, Member)>> {
    let mut archive = ZipArchive::new(Cursor::new(SharedBytes(bytes))).map_err(|error| unreadable(name, error))?;
    let mut paths = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(|error| unreadable(name, error))?;
        if file.is_file() {
            *bytes_left = bytes_left.checked_sub(file.size()).ok_or_else(|| too_large(name))?;
            let path = file.name().map_err(|error| unreadable(name, error))?;
            paths.push((path.replace('\\', "/"), index));
        }
    }
    // Folder by folder, which is the order in which a folder on disk is walked.
    paths.sort_by(|(a, _), (b, _)| a.split('/').cmp(b.split('/')));
    Ok(paths.into_iter().map(|(path, index)| (path, Member { archive: archive.clone(), index })).collect())
}
