//! The values that each setting can have.

use crate::choice::choice;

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
        match self {
            Self::Zero => 0.0,
            Self::One => 1.0,
        }
    }
}
