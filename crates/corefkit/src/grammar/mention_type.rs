//! The forms that a mention can have.

use crate::choice::choice;

choice! {
    /// The form of a mention.
    #[derive(Default)]
    pub enum MentionType {
        /// A proper name.
        Name = "name",
        /// Any other full noun phrase, or a clause.
        Nominal = "nominal",
        /// A personal, possessive or demonstrative pronoun.
        Pronoun = "pronoun",
        /// A reflexive pronoun.
        Reflexive = "reflexive",
        /// A relative pronoun.
        Relative = "relative",
        /// A mention whose head is an empty node.
        Zero = "zero",
        /// The input does not say.
        #[default]
        Unknown = "unknown",
    }
}

impl MentionType {
    /// Whether it is a name or another full noun phrase.
    pub fn is_full(self) -> bool {
        matches!(self, Self::Name | Self::Nominal)
    }

    /// Whether it is a pronoun of any kind, or a zero.
    pub fn is_pronoun(self) -> bool {
        !self.is_full() && self != Self::Unknown
    }

    /// The type that an attribute's value names, as in LitBank, ACE or MMAX2's usual schemes.
    pub(super) fn parse(value: &str) -> Self {
        let value = value.to_ascii_lowercase();
        // In LitBank's `PROP_PER`, the class follows the type.
        let name = value.split_once('_').map_or(value.as_str(), |(name, _)| name);
        match name {
            "name" | "nam" | "prop" | "proper" | "ne" | "pn" => Self::Name,
            "nominal" | "nom" | "common" | "np" | "defnp" | "indefnp" | "def-np" | "indef-np" => Self::Nominal,
            "pronoun" | "pronominal" | "pron" | "pro" | "pper" | "ppos" | "pds" | "padv" => Self::Pronoun,
            "reflexive" | "prefl" => Self::Reflexive,
            "relative" | "prel" => Self::Relative,
            "zero" => Self::Zero,
            _ => Self::Unknown,
        }
    }
}
