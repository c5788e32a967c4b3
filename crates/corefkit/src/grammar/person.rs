//! The person and gender of pronouns, for texts without features.

use super::pronouns::Language;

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
    /// That of any word which is not listed.
    pub const UNMARKED: Self = Self { person: Person::Third, gender: "" };

    pub fn find(word: &str, language: Language) -> Self {
        let lists = match language {
            Language::English => ENGLISH,
            Language::German => GERMAN,
            Language::French => FRENCH,
        };
        for &(shown, forms) in lists {
            if forms.split(' ').any(|form| form.eq_ignore_ascii_case(word)) {
                return shown;
            }
        }
        Self::UNMARKED
    }
}

const SPEAKER: PersonAndGender = PersonAndGender { person: Person::First, gender: "" };
const HEARER: PersonAndGender = PersonAndGender { person: Person::Second, gender: "" };
const MASCULINE: PersonAndGender = PersonAndGender { person: Person::Third, gender: "Masc" };
const FEMININE: PersonAndGender = PersonAndGender { person: Person::Third, gender: "Fem" };
const NEUTER: PersonAndGender = PersonAndGender { person: Person::Third, gender: "Neut" };

const ENGLISH: &[(PersonAndGender, &str)] = &[
    (SPEAKER, "i me my mine myself we us our ours ourselves"),
    (HEARER, "you your yours yourself yourselves thou thee thy"),
    (MASCULINE, "he him his himself"),
    (FEMININE, "she her hers herself"),
    (NEUTER, "it its itself"),
];

const GERMAN: &[(PersonAndGender, &str)] = &[
    (SPEAKER, "ich mich mir mein meine meiner meines meinem meinen wir uns unser unsere"),
    (HEARER, "du dich dir dein deine deiner deines deinem deinen euch euer eure"),
    (MASCULINE, "er ihn"),
    // No form is only feminine. The empty list matches an empty node, which has no spelling.
    (FEMININE, ""),
    (NEUTER, "es"),
];

const FRENCH: &[(PersonAndGender, &str)] = &[
    (SPEAKER, "je j' me m' moi mon ma mes nous notre nos"),
    (HEARER, "tu te t' toi ton ta tes vous votre vos"),
    (MASCULINE, "il ils eux"),
    (FEMININE, "elle elles"),
    // There is no neuter. The empty list matches an empty node, which has no spelling.
    (NEUTER, ""),
];
