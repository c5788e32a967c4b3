//! What every reader is given.

use super::ReadOptions;
use crate::Monitor;
use crate::source::{File, Files, Source};

/// The lines that are looked at to recognise a file, or to find its columns.
pub(super) const SAMPLE: usize = 200;

/// What a reader works with.
pub(super) struct ReadContext<'a> {
    pub source: &'a Source<'a>,
    /// The file that `source` is the text of.
    pub file: &'a File,
    /// Every file of the input, for formats that spread a document over several.
    pub files: &'a Files,
    pub options: &'a ReadOptions,
    pub monitor: &'a dyn Monitor,
}
