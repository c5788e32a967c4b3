//! Person and gender.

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

/// The genders that a word may have. It is empty if that is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Genders(u8);

impl Genders {
    /// From the value of the feature `Gender`, such as `Masc,Neut`.
    pub fn parse(value: &str) -> Self {
        let mut bits = 0;
        for gender in value.split(',') {
            bits |= match gender {
                "Masc" => 0b001,
                "Fem" => 0b010,
                // Scandinavian languages have one gender for both.
                "Com" => 0b011,
                "Neut" => 0b100,
                _ => 0,
            };
        }
        Self(bits)
    }

    /// Whether they have one in common, if both are known.
    pub fn agree_with(self, other: Self) -> Option<bool> {
        (self.0 != 0 && other.0 != 0).then_some(self.0 & other.0 != 0)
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
