//! How to read one input.

use std::str::FromStr;

use serde::Deserialize;

use crate::{Format, Spans};

/// The part that an input plays. It decides which field of a JSON file is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It is not known, so a file with both a key and predictions is refused.
    #[default]
    Unstated,
    /// The annotation that is taken as right.
    Key,
    /// A system's output, which may hold its predictions beside a copy of the key.
    Response,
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

/// Names for columns of CoNLL-2012, counted from 1. It parses from a list such as `number=8,class=10`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Columns(Vec<(String, u32)>);

impl Columns {
    /// The column, counted from 0, that has one of `names`.
    pub(super) fn position_of(&self, names: &[&str]) -> Option<u32> {
        self.0.iter().find(|(name, _)| names.contains(&name.as_str())).map(|(_, number)| number - 1)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names and the numbers.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(name, number)| (name.as_str(), *number))
    }
}

impl FromStr for Columns {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let column = |item: &str| {
            let (name, number) = item.split_once('=')?;
            Some((name.trim().to_lowercase(), number.trim().parse().ok().filter(|number| (1..=1000).contains(number))?))
        };
        let columns = list.split(',').map(column).collect::<Option<_>>();
        columns.map(Self).ok_or_else(|| "write names and column numbers from 1, as in number=8,class=10".into())
    }
}

impl TryFrom<String> for Columns {
    type Error = String;

    fn try_from(list: String) -> Result<Self, String> {
        list.parse()
    }
}

/// What is read besides words and entities. Leaving out what is not needed is faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extras {
    /// Tags and the attributes of mentions.
    pub tags: bool,
    /// The parse of CoNLL-2012, with the columns beside it.
    pub parse_bits: bool,
    /// The lines themselves, so that writing the same format keeps their other columns.
    pub original: bool,
}

impl Default for Extras {
    fn default() -> Self {
        Self { tags: true, parse_bits: true, original: true }
    }
}

/// How to read one input. By default its content decides everything.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The part that the input plays.
    pub role: Role,
    /// Whether there are options for just this side, which remedies then name.
    pub(crate) is_one_side: bool,
    /// Whether it will be compared with another annotation, which can show that a document without its end line is whole.
    pub is_compared: bool,
    /// Whether only its words, tags and parse are needed, so that coreference that cannot be read does not matter.
    pub(crate) is_for_syntax: bool,
    /// Whether a folder's `.txt` files that are no annotation, and belong to none, are documents without mentions.
    pub(crate) reads_plain_text: bool,
    /// The format of every file.
    pub format: Option<Format>,
    /// The encoding of files that do not name their own.
    pub encoding: Encoding,
    /// The JSON field that holds the entities, or the attribute of an annotation tool's spans that names them.
    pub field: Option<String>,
    /// The layer of an annotation tool that holds the mentions.
    pub layer: Option<String>,
    /// What JSON spans count.
    pub spans: Option<Spans>,
    /// Whether to drop broken items with a warning, instead of stopping at the first.
    pub repair: bool,
    /// Whether repairing also drops a file that cannot be read at all.
    pub skips_broken_files: bool,
    /// The labels of the links that mean identity, if they are not the usual ones.
    pub links: Vec<String>,
    /// Further columns of CoNLL-2012.
    pub columns: Columns,
    /// What is read besides words and entities.
    pub extras: Extras,
    /// Whether a CoNLL-U mention without a head gets its first word, as in corefud-scorer, whatever other inputs have.
    pub first_word_heads: bool,
}

impl ReadOptions {
    /// The option that sets `name` for this input.
    pub(crate) fn option(&self, name: &str) -> String {
        match self.role {
            Role::Key if self.is_one_side => format!("--key-{name}"),
            Role::Response if self.is_one_side => format!("--response-{name}"),
            _ => format!("--{name}"),
        }
    }
}
