//! How to compare annotations.

mod metrics;

use std::fmt::Write;
use std::sync::Arc;

pub use metrics::{Measure, Metrics};
use serde::{Deserialize, Serialize};

use crate::Choice;
use crate::choice::choice;
use crate::grammar::Language;
use crate::model::Corpus;

/// How every signature begins.
pub(crate) const VERSION: &str = concat!("corefkit:", env!("CARGO_PKG_VERSION"));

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
    /// When a key mention and a response mention that are not identical may match.
    #[derive(Default)]
    pub enum Match {
        /// Never.
        #[default]
        Exact = "exact",
        /// They have the same head.
        Head = "head",
        /// The response is inside the key, and holds its head.
        Partial = "partial",
        /// The response is inside the key, and holds its minimal span.
        Min = "min",
        /// They share a word.
        Overlap = "overlap",
        /// They are equal once each has all its head's modifiers.
        Maximal = "maximal",
    }
}

choice! {
    /// How mentions whose head is an empty node are matched.
    #[derive(Default)]
    pub enum Zeros {
        /// By their parents and relations first.
        #[default]
        Dependency = "dependency",
        /// By their place, like other mentions.
        Position = "position",
    }
}

choice! {
    /// The settings of a shared task.
    pub enum Preset {
        /// Exact match, with singletons: the defaults.
        Conll2012 = "conll2012",
        /// Head match, without singletons.
        Corefud = "corefud",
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
    /// Which readings of an ambiguous key mention are right.
    #[derive(Default)]
    pub enum Readings {
        /// Only the preferred one.
        #[default]
        Preferred = "preferred",
        /// Whichever suits the response.
        Any = "any",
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

/// Which traits of mentions are worth their time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// Their heads. Those are also found wherever there are empty nodes.
    pub heads: bool,
    /// Whether, for CoNLL-U without heads, those are the first words and not the parse's, as in corefud-scorer.
    pub first_word_heads: bool,
    /// Their spans with all modifiers.
    pub maximal: bool,
    /// Their types, numbers and classes.
    pub profiles: bool,
    /// The language whose pronoun list stands in for tags.
    pub language: Option<Language>,
}

/// How to compare annotations. The defaults are those of the CoNLL-2012 shared task.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The measures to compute.
    pub metrics: Metrics,
    /// What becomes of entities with one mention.
    pub singletons: Singletons,
    /// When mentions that are not identical may match.
    pub matching: Match,
    /// How zeros are matched.
    pub zeros: Zeros,
    /// Whether plural entities are also scored on their members.
    pub split_antecedents: bool,
    /// The shared task whose scorer's differences are warned of. [`Settings::of`] also takes over its settings.
    pub preset: Option<Preset>,
    /// The language whose pronoun list stands in for tags.
    pub language: Option<Language>,
    /// Whether to find mention types and classes even if no measure needs them.
    pub profiles: bool,
    /// A parse of the same texts, for heads and mention types.
    #[serde(skip)]
    pub syntax: Option<Arc<Corpus>>,
    /// Which mentions are scored.
    pub mentions: Mentions,
    /// Which readings of an ambiguous key mention are right.
    pub readings: Readings,
    /// How far an entity reaches.
    pub scope: Scope,
    /// The value of 0/0.
    pub zero_division: ZeroDivision,
    /// Whether each document gets its own scores too.
    pub per_document: bool,
    /// Whether a mention outside the other side's text is dropped with a warning, instead of being an error.
    pub repair: bool,
    /// The labels of the links that reading took for identity, for the signature.
    pub links: Vec<String>,
}

impl Settings {
    /// The settings of a shared task.
    pub fn of(preset: Preset) -> Self {
        let settings = Self { preset: Some(preset), ..Self::default() };
        match preset {
            Preset::Conll2012 => settings,
            Preset::Corefud => Self { matching: Match::Head, singletons: Singletons::Drop, ..settings },
        }
    }

    pub(crate) fn mirrors_corefud(&self) -> bool {
        self.preset == Some(Preset::Corefud)
    }

    /// What must be found out about mentions.
    pub fn wanted(&self) -> Wanted {
        let heads = matches!(self.matching, Match::Head | Match::Partial);
        Wanted {
            heads,
            first_word_heads: heads && self.mirrors_corefud() && self.syntax.is_none(),
            maximal: self.matching == Match::Maximal,
            profiles: self.profiles
                || match &self.metrics {
                    Metrics::Only(measures) => measures.iter().any(|measure| measure.needs_types()),
                    Metrics::All => true,
                },
            language: self.language,
        }
    }

    /// The version and every setting that changes a score, in one line to quote in a paper.
    pub fn signature(&self) -> String {
        let mut signature = String::from(VERSION);
        let on = |is_on: bool| is_on.then_some("yes");
        let settings = [
            ("preset", self.preset.map(Preset::name)),
            ("match", Some(self.matching.name())),
            ("singletons", Some(self.singletons.name())),
            ("mentions", Some(self.mentions.name())),
            ("zeros", (self.zeros != Zeros::default()).then(|| self.zeros.name())),
            ("scope", (self.scope != Scope::default()).then(|| self.scope.name())),
            ("zero-division", Some(self.zero_division.name())),
            ("readings", (self.readings != Readings::default()).then(|| self.readings.name())),
            ("split-antecedents", on(self.split_antecedents)),
            ("language", self.language.map(Language::name)),
            ("syntax", self.syntax.as_ref().map(|corpus| corpus.name.as_str())),
            ("repair", on(self.repair)),
        ];
        for (name, value) in settings {
            value.into_iter().for_each(|value| _ = write!(signature, "|{name}:{value}"));
        }
        signature + &self.links_signature()
    }

    /// Notes which links `corpora` were read with.
    pub fn noting_links(self, corpora: &[Corpus]) -> Self {
        let links: std::collections::BTreeSet<String> = corpora.iter().flat_map(Corpus::identity_labels).collect();
        Self { links: links.into_iter().collect(), ..self }
    }

    pub(crate) fn links_signature(&self) -> String {
        if self.links.is_empty() { String::new() } else { format!("|links:{}", self.links.join(",")) }
    }
}
