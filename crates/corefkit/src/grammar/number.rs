//! Singular and plural.

use crate::choice::choice;

choice! {
    /// Grammatical number.
    #[derive(Default)]
    pub enum Number {
        /// One.
        Singular = "sg",
        /// Several.
        Plural = "pl",
        /// The input does not say.
        #[default]
        Unknown = "unknown",
    }
}

impl Number {
    /// Whether they are the same, if both are known.
    pub(crate) fn agrees_with(self, other: Self) -> Option<bool> {
        (self != Self::Unknown && other != Self::Unknown).then_some(self == other)
    }

    /// The number that the value of an attribute or a feature names.
    pub(super) fn parse(value: &str) -> Self {
        if SINGULAR_NAMES.iter().any(|name| name.eq_ignore_ascii_case(value)) {
            Self::Singular
        } else if PLURAL_NAMES.iter().any(|name| name.eq_ignore_ascii_case(value)) {
            Self::Plural
        } else {
            Self::Unknown
        }
    }
}

const SINGULAR_NAMES: [&str; 5] = ["sg", "s", "sing", "singular", "mass"];

/// `Ptan` is Universal Dependencies' name for nouns that are always plural, like "trousers".
const PLURAL_NAMES: [&str; 6] = ["pl", "p", "plur", "plural", "dual", "ptan"];
