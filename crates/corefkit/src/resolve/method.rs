//! The ways to resolve.

use crate::choice::choice;

choice! {
    /// A way to put mentions into entities.
    #[derive(Default)]
    pub enum Method {
        /// A rule-based resolver, which ignores the input's links.
        #[default]
        Rules = "rules",
        /// A resolver that learns from other annotated texts, in any language.
        Learned = "learned",
        /// No resolution: each mention is an entity of its own.
        Singletons = "singletons",
        /// All mentions of a document form one entity.
        OneEntity = "one-entity",
        /// The input's entities, with all pronouns moved into one extra entity.
        PronounsApart = "pronouns-apart",
        /// Random entities, of the same sizes as the input's.
        Random = "random",
    }
}

/// The attribute that names the rules which linked a mention, with `+` between them.
pub const RULE: &str = "rule";
