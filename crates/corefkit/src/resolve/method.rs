//! The ways to resolve, and the rules of the default one.

use crate::choice::choice;

choice! {
    /// A way to put mentions into entities.
    #[derive(Default)]
    pub enum Method {
        /// A rule-based resolver, which ignores the input's links.
        #[default]
        Rules = "rules",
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

choice! {
    /// Why the rules linked a mention.
    pub enum Rule {
        /// It has the same words.
        String = "string",
        /// One name is part of the other.
        Name = "name",
        /// It has the same head, and no new modifier.
        Head = "head",
        /// It describes someone who was just named.
        Description = "description",
        /// It is an apposition.
        Apposition = "apposition",
        /// It is a predicate noun.
        Copula = "copula",
        /// It is a relative pronoun.
        Relative = "relative",
        /// It is a reflexive.
        Reflexive = "reflexive",
        /// It is the same speaker or hearer.
        Speaker = "speaker",
        /// It is a pronoun, and that is the most salient mention that agrees.
        Pronoun = "pronoun",
    }
}

/// The attribute that names the rules which linked a mention, with `+` between them.
pub const RULE: &str = "rule";
