//! The lines of a journal.
//!
//! Users keep their work in these. So a change that an earlier corefkit would misread needs a new [`VERSION`], and a
//! way to read the old one.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::known_outputs::ChecksumChanges;
use crate::annotation::{History, Step, Tables};
use crate::prose::Passage;

pub const VERSION: u32 = 1;

/// One line. Documents are named, since their order in the input may change.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record<'a> {
    /// The first line.
    CorefkitJournal {
        version: u32,
    },
    /// Comes before a document's first edit, and again when its text was corrected.
    Snapshot(Snapshot<'a>),
    Edit {
        document: Cow<'a, str>,
        step: Cow<'a, Step>,
    },
    Undo {
        document: Cow<'a, str>,
    },
    Redo {
        document: Cow<'a, str>,
    },
    Finish {
        document: Cow<'a, str>,
        is_finished: bool,
    },
    Bookmark {
        document: Cow<'a, str>,
        bookmark: Cow<'a, Bookmark>,
    },
    /// These files of the output are about to be replaced.
    Writing {
        checksums: Cow<'a, ChecksumChanges>,
    },
    /// That is done.
    Written,
}

/// All the work on one document.
#[derive(Serialize, Deserialize)]
pub struct Snapshot<'a> {
    pub document: Cow<'a, str>,
    /// Its earlier name, if it was renamed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formerly: Option<String>,
    /// The prose that passages count in.
    pub text: Cow<'a, str>,
    /// A checksum of the annotation that the input had.
    pub input: String,
    pub annotation: Cow<'a, Tables>,
    pub history: Cow<'a, History>,
    pub is_finished: bool,
}

/// Where a person was in a document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Bookmark {
    /// The first position on the screen.
    pub top: u32,
    pub selection: Option<Passage>,
    /// Whether the editor had proposed that.
    pub is_proposal: bool,
}
