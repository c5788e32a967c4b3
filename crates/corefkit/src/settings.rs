//! How to compare annotations.

use std::fmt::Write;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Choice;
use crate::choice::choice;
use crate::measure::Measure;

choice! {
    /// What becomes of entities with one mention.
    #[derive(Default)]
    pub enum Singletons {
        /// Score them like other entities.
        #[default]
        Keep = "keep",
        /// Remove them from each side before matching.
        Drop = "drop",
    }
}

impl Singletons {
    /// The fewest mentions of an entity that is scored.
    pub(crate) fn least_size(self) -> u32 {
        if self == Self::Keep { 1 } else { 2 }
    }
}

choice! {
    /// Which mentions are scored.
    #[derive(Default)]
    pub enum Mentions {
        /// All mentions of each side.
        #[default]
        All = "all",
        /// Only matched mentions, to judge linking alone.
        Shared = "shared",
    }
}

choice! {
    /// How far an entity reaches.
    #[derive(Default)]
    pub enum Scope {
        /// Each document has its own entities.
        #[default]
        Document = "document",
        /// An entity id means the same in every document.
        Corpus = "corpus",
    }
}

choice! {
    /// The value of 0/0.
    #[derive(Default)]
    pub enum ZeroDivision {
        /// As in the CoNLL-2012 reference scorer.
        #[default]
        Zero = "0",
        /// As in Popescu-Belis 2002.
        One = "1",
    }
}

impl ZeroDivision {
    pub(crate) fn value(self) -> f64 {
        f64::from(self == Self::One)
    }
}

/// The measures to compute. It parses from `all`, or from names with commas between them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Metrics {
    /// These, in this order.
    Only(Vec<Measure>),
    /// Every measure that the input supports.
    All,
}

impl Default for Metrics {
    fn default() -> Self {
        Self::Only(Measure::DEFAULT.into())
    }
}

impl FromStr for Metrics {
    type Err = String;

    fn from_str(names: &str) -> Result<Self, String> {
        if names == "all" {
            return Ok(Self::All);
        }
        let measures = names.split(',').map(|name| Measure::from_name(&name.trim().to_lowercase()));
        measures.collect::<Result<_, _>>().map(Self::Only).map_err(|error| error.to_string())
    }
}

/// How to compare annotations. The defaults are those of the CoNLL-2012 shared task.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The measures to compute.
    pub metrics: Metrics,
    /// What becomes of entities with one mention.
    pub singletons: Singletons,
    /// Which mentions are scored.
    pub mentions: Mentions,
    /// How far an entity reaches.
    pub scope: Scope,
    /// The value of 0/0.
    pub zero_division: ZeroDivision,
    /// Whether each document gets its own scores too.
    pub per_document: bool,
    /// Whether a mention outside the other side's text is dropped with a warning, instead of being an error.
    pub repair: bool,
}

impl Settings {
    /// The version and every setting that changes a score, in one line to quote in a paper.
    pub fn signature(&self) -> String {
        let mut signature = format!("corefkit:{}", env!("CARGO_PKG_VERSION"));
        let settings = [
            ("singletons", self.singletons.name()),
            ("mentions", self.mentions.name()),
            ("scope", self.scope.name()),
            ("zero-division", self.zero_division.name()),
        ];
        settings.iter().for_each(|(name, value)| _ = write!(signature, "|{name}:{value}"));
        signature + if self.repair { "|repair" } else { "" }
    }
}
