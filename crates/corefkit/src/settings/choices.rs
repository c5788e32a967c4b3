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
        /// Only identical spans match.
        #[default]
        Exact = "exact",
        /// Mentions with the same head match.
        Head = "head",
        /// The response mention lies inside the key mention and contains its head.
        Partial = "partial",
        /// The response mention lies inside the key mention and contains its minimal span (MIN).
        Min = "min",
        /// Mentions that share a word may match.
        Overlap = "overlap",
        /// The spans are equal once each is extended to all modifiers of its head.
        Maximal = "maximal",
    }
}

choice! {
    /// How mentions whose head is an empty node are matched.
    #[derive(Default)]
    pub enum Zeros {
        /// First by their dependency parents and relations, then like other mentions.
        #[default]
        Dependency = "dependency",
        /// By their position in the text, like other mentions.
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
        /// Only mentions that both sides have, to judge linking apart from mention detection.
        Shared = "shared",
    }
}

choice! {
    /// Which readings of an ambiguous key mention are right.
    #[derive(Default)]
    pub enum Readings {
        /// Only the key's preferred reading.
        #[default]
        Preferred = "preferred",
        /// Any of the key's readings; the one that best fits the response is scored.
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
