//! How to read one input.

use std::str::FromStr;

use serde::Deserialize;

use super::Format;
use crate::choice::choice;

choice! {
    /// What the two numbers of a JSON span count.
    pub enum Spans {
        /// The first and the last word.
        WordInclusive = "word-inclusive",
        /// The first word, and the one after the last.
        WordExclusive = "word-exclusive",
        /// The first and the last character.
        CharInclusive = "char-inclusive",
        /// The first character, and the one after the last.
        CharExclusive = "char-exclusive",
    }
}

/// The part that an input plays. It decides which field of a JSON file is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// The annotation that is taken as right.
    #[default]
    Key,
    /// A system's output, which may hold its predictions beside a copy of the key.
    Response,
}

impl Role {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Response => "response",
        }
    }
}

/// A character encoding, parsed from a WHATWG label such as `latin1`. The default is UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let unknown = || format!("unknown encoding `{label}`; try utf-8, latin1, windows-1250 or utf-16le");
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(unknown)
    }
}

impl TryFrom<String> for Encoding {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        label.parse()
    }
}

/// How to read one input. By default its content decides everything.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The part that the input plays.
    pub role: Role,
    /// The format of every file.
    pub format: Option<Format>,
    /// The encoding of files that do not name their own.
    pub encoding: Encoding,
    /// The JSON field that holds the entities.
    pub field: Option<String>,
    /// What JSON spans count.
    pub spans: Option<Spans>,
    /// Whether to drop broken items with a warning, instead of stopping at the first.
    pub repair: bool,
}
