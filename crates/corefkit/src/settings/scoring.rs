//! The settings under which two annotations are aligned and scored.

use serde::{Deserialize, Serialize};

use super::choices::{Match, Mentions, Preset, Readings, Scope, Singletons, ZeroDivision, Zeros};
use super::metrics::Metrics;
use crate::grammar::Language;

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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Which mentions are scored.
    pub mentions: Mentions,
    /// Which readings of an ambiguous key mention are right.
    pub readings: Readings,
    /// How far an entity reaches.
    pub scope: Scope,
    /// The value of 0/0.
    pub zero_division: ZeroDivision,
    /// Whether a mention outside the other side's text is dropped with a warning, instead of being an error.
    pub repair: bool,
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

    /// What these settings need to know about mentions.
    pub fn wanted(&self) -> Wanted {
        let heads = matches!(self.matching, Match::Head | Match::Partial);
        Wanted {
            heads,
            first_word_heads: heads && self.mirrors_corefud(),
            maximal: self.matching == Match::Maximal,
            profiles: self.metrics.need_types(),
            language: self.language,
        }
    }
}
