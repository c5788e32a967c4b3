//! The person and gender of pronouns, for texts without features.

/// Grammatical person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Person {
    /// The speaker.
    First,
    /// The hearer.
    Second,
    Third,
}

impl Person {
    /// From the value of the feature `Person`.
    pub fn parse(value: &str) -> Option<Self> {
        match value.parse::<u8>() {
            Ok(1) => Some(Self::First),
            Ok(2) => Some(Self::Second),
            Ok(3) => Some(Self::Third),
            _ => None,
        }
    }
}

/// What the form of a pronoun shows.
#[derive(Clone, Copy)]
pub(crate) struct PersonAndGender {
    pub person: Person,
    /// As Universal Dependencies name it. Empty if the form shows none.
    pub gender: &'static str,
}

impl PersonAndGender {
    /// That of most pronouns of the third person, and of any word which is not listed.
    pub const UNMARKED: Self = Self { person: Person::Third, gender: "" };
}
