//! The names of the rules.

use crate::choice::choice;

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
