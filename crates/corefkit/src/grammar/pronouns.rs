//! Pronoun lists, for texts without tags or features.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::mention_type::MentionType;
use super::number::Number;
use super::person::{Person, PersonAndGender};
use crate::Choice;
use crate::choice::choice;

choice! {
    /// A language whose pronouns are known.
    pub enum Language {
        /// English.
        English = "en",
        /// German.
        German = "de",
        /// French.
        French = "fr",
    }
}

/// What the lists say of a pronoun.
#[derive(Clone, Copy)]
pub(crate) struct Pronoun {
    pub kind: MentionType,
    pub number: Number,
    pub shows: PersonAndGender,
}

/// Pronouns that are alike. A form with several uses is listed under its commonest as a mention.
struct PronounList {
    pronoun: Pronoun,
    /// In lower case, with spaces between them.
    forms: &'static str,
}

const fn list(kind: MentionType, number: Number, shows: PersonAndGender, forms: &'static str) -> PronounList {
    PronounList { pronoun: Pronoun { kind, number, shows }, forms }
}

const SPEAKER: PersonAndGender = PersonAndGender { person: Person::First, gender: "" };
const HEARER: PersonAndGender = PersonAndGender { person: Person::Second, gender: "" };
const MASCULINE: PersonAndGender = PersonAndGender { person: Person::Third, gender: "Masc" };
const FEMININE: PersonAndGender = PersonAndGender { person: Person::Third, gender: "Fem" };
const NEUTER: PersonAndGender = PersonAndGender { person: Person::Third, gender: "Neut" };
const UNMARKED: PersonAndGender = PersonAndGender::UNMARKED;

const ENGLISH: &[PronounList] = &[
    list(MentionType::Pronoun, Number::Singular, SPEAKER, "i me my mine"),
    list(MentionType::Pronoun, Number::Singular, HEARER, "thou thee thy thine"),
    list(MentionType::Pronoun, Number::Singular, MASCULINE, "he him his"),
    list(MentionType::Pronoun, Number::Singular, FEMININE, "she her hers"),
    list(MentionType::Pronoun, Number::Singular, NEUTER, "it its"),
    list(MentionType::Pronoun, Number::Singular, UNMARKED, "this that"),
    list(MentionType::Pronoun, Number::Plural, SPEAKER, "we us our ours 's"),
    list(MentionType::Pronoun, Number::Plural, HEARER, "ye"),
    list(MentionType::Pronoun, Number::Plural, UNMARKED, "they them their theirs 'em these those"),
    list(MentionType::Pronoun, Number::Unknown, HEARER, "you your yours"),
    list(MentionType::Pronoun, Number::Unknown, UNMARKED, "here there"),
    list(MentionType::Reflexive, Number::Singular, SPEAKER, "myself"),
    list(MentionType::Reflexive, Number::Singular, HEARER, "yourself thyself"),
    list(MentionType::Reflexive, Number::Singular, MASCULINE, "himself"),
    list(MentionType::Reflexive, Number::Singular, FEMININE, "herself"),
    list(MentionType::Reflexive, Number::Singular, NEUTER, "itself"),
    list(MentionType::Reflexive, Number::Singular, UNMARKED, "oneself"),
    list(MentionType::Reflexive, Number::Plural, SPEAKER, "ourselves"),
    list(MentionType::Reflexive, Number::Plural, HEARER, "yourselves"),
    list(MentionType::Reflexive, Number::Plural, UNMARKED, "themselves"),
    list(MentionType::Relative, Number::Unknown, UNMARKED, "who whom whose which where"),
];

const GERMAN: &[PronounList] = &[
    list(MentionType::Pronoun, Number::Singular, SPEAKER, "ich mich mir mein meine meiner meines meinem meinen"),
    list(MentionType::Pronoun, Number::Singular, HEARER, "du dich dir dein deine deiner deines deinem deinen"),
    list(MentionType::Pronoun, Number::Singular, MASCULINE, "er ihn"),
    list(MentionType::Pronoun, Number::Singular, NEUTER, "es 's"),
    list(
        MentionType::Pronoun,
        Number::Singular,
        UNMARKED,
        "ihm dies dieser dieses diesem jener jenes jenem sein seine seiner seines seinem seinen",
    ),
    list(MentionType::Pronoun, Number::Plural, SPEAKER, "wir uns unser unsere unserer unseres unserem unseren unsre"),
    list(MentionType::Pronoun, Number::Plural, HEARER, "euch euer eure eurer eures eurem euren"),
    list(
        MentionType::Pronoun,
        Number::Unknown,
        UNMARKED,
        "sie ihr ihnen ihre ihrer ihres ihrem ihren diese diesen jene jenen",
    ),
    list(MentionType::Reflexive, Number::Unknown, UNMARKED, "sich einander"),
    list(MentionType::Relative, Number::Singular, UNMARKED, "der das dem dessen welcher welches welchem"),
    list(MentionType::Relative, Number::Unknown, UNMARKED, "die den deren denen welche welchen"),
];

const FRENCH: &[PronounList] = &[
    list(MentionType::Pronoun, Number::Singular, SPEAKER, "je j' me m' moi mon ma mes"),
    list(MentionType::Pronoun, Number::Singular, HEARER, "tu te t' toi ton ta tes"),
    list(MentionType::Pronoun, Number::Singular, MASCULINE, "il"),
    list(MentionType::Pronoun, Number::Singular, FEMININE, "elle"),
    list(
        MentionType::Pronoun,
        Number::Singular,
        UNMARKED,
        "le la l' lui on ce c' cela ça ceci celui celle celui-ci celle-ci celui-là celle-là son sa ses",
    ),
    list(MentionType::Pronoun, Number::Plural, SPEAKER, "nous notre nos"),
    list(MentionType::Pronoun, Number::Plural, MASCULINE, "ils eux"),
    list(MentionType::Pronoun, Number::Plural, FEMININE, "elles"),
    list(
        MentionType::Pronoun,
        Number::Plural,
        UNMARKED,
        "les leur leurs ceux celles ceux-ci celles-ci ceux-là celles-là",
    ),
    list(MentionType::Pronoun, Number::Unknown, HEARER, "vous votre vos"),
    list(MentionType::Pronoun, Number::Unknown, UNMARKED, "y en"),
    list(MentionType::Reflexive, Number::Singular, SPEAKER, "moi-même"),
    list(MentionType::Reflexive, Number::Singular, HEARER, "toi-même"),
    list(MentionType::Reflexive, Number::Singular, MASCULINE, "lui-même"),
    list(MentionType::Reflexive, Number::Singular, FEMININE, "elle-même"),
    list(MentionType::Reflexive, Number::Singular, UNMARKED, "soi-même"),
    list(MentionType::Reflexive, Number::Plural, SPEAKER, "nous-mêmes"),
    list(MentionType::Reflexive, Number::Plural, HEARER, "vous-mêmes"),
    list(MentionType::Reflexive, Number::Plural, MASCULINE, "eux-mêmes"),
    list(MentionType::Reflexive, Number::Plural, FEMININE, "elles-mêmes"),
    list(MentionType::Reflexive, Number::Unknown, UNMARKED, "se s' soi"),
    list(MentionType::Relative, Number::Singular, UNMARKED, "lequel laquelle auquel duquel"),
    list(
        MentionType::Relative,
        Number::Plural,
        UNMARKED,
        "lesquels lesquelles auxquels auxquelles desquels desquelles",
    ),
    list(MentionType::Relative, Number::Unknown, UNMARKED, "qui que qu' dont où"),
];

/// Every pronoun has fewer bytes than this, so most mentions need no look-up.
const TOO_LONG: usize = 16;

static PRONOUNS: LazyLock<HashMap<(Language, &str), Pronoun>> = LazyLock::new(|| {
    let mut pronouns = HashMap::default();
    for &language in Language::ALL {
        for list in language.lists() {
            for form in list.forms.split(' ') {
                pronouns.insert((language, form), list.pronoun);
            }
        }
    }
    pronouns
});

impl Language {
    fn lists(self) -> &'static [PronounList] {
        match self {
            Self::English => ENGLISH,
            Self::German => GERMAN,
            Self::French => FRENCH,
        }
    }

    /// What the lists say of `words`, which have no tag to show whether they are a pronoun.
    pub(crate) fn pronoun(self, words: &str) -> Option<Pronoun> {
        let is_acronym = self == Self::English && matches!(words, "US" | "IT" | "WHO");
        if is_acronym { None } else { self.listed(words) }
    }

    /// Whether `words` are a pronoun of this language.
    pub fn is_pronoun(self, words: &str) -> bool {
        self.pronoun(words).is_some()
    }

    /// What the form of `word` shows, if it is a listed pronoun.
    pub(crate) fn person_and_gender(self, word: &str) -> PersonAndGender {
        self.listed(word).map_or(UNMARKED, |pronoun| pronoun.shows)
    }

    /// What the lists say of `words`, in any case and with either apostrophe.
    fn listed(self, words: &str) -> Option<Pronoun> {
        if words.len() >= TOO_LONG {
            return None;
        }
        let mut form = String::with_capacity(TOO_LONG);
        for character in words.chars() {
            match character {
                // A tokeniser may have split the pronoun, as in `celle - ci`.
                ' ' => {}
                '’' => form.push('\''),
                _ => form.extend(character.to_lowercase()),
            }
        }
        PRONOUNS.get(&(self, form.as_str())).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_listed_once_and_can_be_found() {
        let mut count = 0;
        for &language in Language::ALL {
            for form in language.lists().iter().flat_map(|list| list.forms.split(' ')) {
                assert!(!form.is_empty() && language.listed(form).is_some(), "{form:?}");
                count += 1;
            }
        }
        assert_eq!(count, PRONOUNS.len());
    }

    #[test]
    fn a_zero_shows_no_gender() {
        for &language in Language::ALL {
            assert_eq!(language.person_and_gender("").gender, "");
        }
    }

    #[test]
    fn rarer_forms_and_spellings_have_their_person() {
        for (word, language, person) in [
            ("thine", Language::English, Person::Second),
            ("Ye", Language::English, Person::Second),
            ("US", Language::English, Person::First),
            ("unserem", Language::German, Person::First),
            ("euren", Language::German, Person::Second),
            ("MOI-MÊME", Language::French, Person::First),
            ("J’", Language::French, Person::First),
        ] {
            assert_eq!(language.person_and_gender(word).person, person, "{word}");
        }
    }
}
