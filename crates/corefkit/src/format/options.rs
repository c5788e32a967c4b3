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
        match encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()) {
            Some(encoding) => Ok(Self(encoding)),
            None => Err(format!("unknown encoding `{label}`; try utf-8, latin1, windows-1250 or utf-16le")),
        }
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
pub struct Columns {
    named: Vec<NamedColumn>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct NamedColumn {
    /// In lower case.
    name: String,
    /// Counted from 1.
    number: u32,
}

impl NamedColumn {
    const MAX_NUMBER: u32 = 1000;

    /// Parses `number=8`.
    fn parse(text: &str) -> Option<Self> {
        let (name, number) = text.split_once('=')?;
        let number = number.trim().parse().ok()?;
        (1..=Self::MAX_NUMBER).contains(&number).then(|| Self { name: name.trim().to_lowercase(), number })
    }
}

impl Columns {
    /// The column, counted from 0, that has one of `names`.
    pub(super) fn position_of(&self, names: &[&str]) -> Option<u32> {
        let column = self.named.iter().find(|column| names.contains(&column.name.as_str()))?;
        Some(column.number - 1)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.named.is_empty()
    }

    /// The names, and the numbers counted from 1.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.named.iter().map(|column| (column.name.as_str(), column.number))
    }
}

impl FromStr for Columns {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        match list.split(',').map(NamedColumn::parse).collect() {
            Some(named) => Ok(Self { named }),
            None => Err("write names and column numbers from 1, as in number=8,class=10".into()),
        }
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
pub struct Layers {
    /// Tags and the attributes of mentions.
    pub tags: bool,
    /// The parse of CoNLL-2012, with the columns beside it.
    pub parse_bits: bool,
    /// The lines themselves, so that writing the same format keeps their other columns.
    pub original: bool,
}

impl Default for Layers {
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
    /// Whether it is scored, as a key or a response. It then has options of its own, which remedies name.
    pub is_scored: bool,
    /// Whether it will be compared with another annotation, which can show that a document without its end line is
    /// whole.
    pub is_compared: bool,
    /// Whether only its words, tags and parse are needed, so that coreference that cannot be read does not matter.
    pub is_for_syntax: bool,
    /// Whether `.txt` files that are no annotation, and belong to none, are documents without mentions. So is then a
    /// file that is named itself, unless it is binary or has an annotation's extension.
    pub reads_plain_text: bool,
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
    pub layers: Layers,
    /// Whether a CoNLL-U mention without a head gets its first word, as in corefud-scorer, whatever other inputs have.
    pub first_word_heads: bool,
}

impl ReadOptions {
    /// Whether `links` has this label, in any case.
    pub(super) fn names_link(&self, label: &str) -> bool {
        self.links.iter().any(|named| named.eq_ignore_ascii_case(label))
    }

    /// The name of the option that sets `name` for this input.
    pub(crate) fn option_name(&self, name: &str) -> String {
        match self.role {
            Role::Key if self.is_scored => format!("key_{name}"),
            Role::Response if self.is_scored => format!("response_{name}"),
            _ => name.into(),
        }
    }
}
