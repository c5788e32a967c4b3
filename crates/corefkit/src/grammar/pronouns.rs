//! Pronoun lists, for texts without tags.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::mention_type::MentionType;
use super::number::Number;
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
pub(super) struct Pronoun {
    pub kind: MentionType,
    pub number: Number,
}

/// Pronouns of one type and number. A form with several uses is listed under its commonest as a mention.
struct PronounList {
    pronoun: Pronoun,
    /// In lower case, with spaces between them.
    forms: &'static str,
}

const fn list(kind: MentionType, number: Number, forms: &'static str) -> PronounList {
    PronounList { pronoun: Pronoun { kind, number }, forms }
}

const ENGLISH: &[PronounList] = &[
    list(
        MentionType::Pronoun,
        Number::Singular,
        "i me my mine he him his she her hers it its this that thou thee thy thine",
    ),
    list(MentionType::Pronoun, Number::Plural, "we us our ours 's they them their theirs 'em these those ye"),
    list(MentionType::Pronoun, Number::Unknown, "you your yours here there"),
    list(MentionType::Reflexive, Number::Singular, "myself yourself himself herself itself oneself thyself"),
    list(MentionType::Reflexive, Number::Plural, "ourselves yourselves themselves"),
    list(MentionType::Relative, Number::Unknown, "who whom whose which where"),
];

const GERMAN: &[PronounList] = &[
    list(
        MentionType::Pronoun,
        Number::Singular,
        "ich mich mir du dich dir er ihn ihm es 's dies dieser dieses diesem jener jenes jenem mein meine meiner meines \
         meinem meinen dein deine deiner deines deinem deinen sein seine seiner seines seinem seinen",
    ),
    list(
        MentionType::Pronoun,
        Number::Plural,
        "wir uns euch unser unsere unserer unseres unserem unseren unsre euer eure eurer eures eurem euren",
    ),
    list(MentionType::Pronoun, Number::Unknown, "sie ihr ihnen ihre ihrer ihres ihrem ihren diese diesen jene jenen"),
    list(MentionType::Reflexive, Number::Unknown, "sich einander"),
    list(MentionType::Relative, Number::Singular, "der das dem dessen welcher welches welchem"),
    list(MentionType::Relative, Number::Unknown, "die den deren denen welche welchen"),
];

const FRENCH: &[PronounList] = &[
    list(
        MentionType::Pronoun,
        Number::Singular,
        "je j' me m' moi tu te t' toi il elle le la l' lui on ce c' cela ça ceci celui celle celui-ci celle-ci celui-là \
         celle-là mon ma mes ton ta tes son sa ses",
    ),
    list(
        MentionType::Pronoun,
        Number::Plural,
        "nous ils elles les leur leurs eux notre nos ceux celles ceux-ci celles-ci ceux-là celles-là",
    ),
    list(MentionType::Pronoun, Number::Unknown, "vous votre vos y en"),
    list(MentionType::Reflexive, Number::Singular, "moi-même toi-même lui-même elle-même soi-même"),
    list(MentionType::Reflexive, Number::Plural, "nous-mêmes vous-mêmes eux-mêmes elles-mêmes"),
    list(MentionType::Reflexive, Number::Unknown, "se s' soi"),
    list(MentionType::Relative, Number::Singular, "lequel laquelle auquel duquel"),
    list(MentionType::Relative, Number::Plural, "lesquels lesquelles auxquels auxquelles desquels desquelles"),
    list(MentionType::Relative, Number::Unknown, "qui que qu' dont où"),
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

    /// The type and number of `words`, if they are a pronoun.
    pub(super) fn pronoun(self, words: &str) -> Option<Pronoun> {
        let is_acronym = self == Self::English && matches!(words, "US" | "IT" | "WHO");
        if words.len() >= TOO_LONG || is_acronym {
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
