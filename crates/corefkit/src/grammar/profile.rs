//! A mention's type, number and semantic class, and how attributes and plain words tell them.

use super::class::Class;
use super::mention_type::MentionType;
use super::number::Number;
use super::pronouns::{Language, Pronoun};
use crate::model::{Extent, Mention, Text};

const TYPE_ATTRIBUTES: [&str; 6] = ["mention_type", "np_form", "form", "ctype", "type", "label"];
const NUMBER_ATTRIBUTES: [&str; 3] = ["number", "num", "numerus"];
const CLASS_ATTRIBUTES: [&str; 7] = ["class", "semantic_class", "etype", "entity_type", "entity", "category", "ne"];

/// Attributes that hold a class in some corpora, and something else in others.
const VAGUE_ATTRIBUTES: [&str; 3] = ["type", "label", "referenceType"];

/// What is known of a mention.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// Its form.
    pub kind: MentionType,
    /// Its number.
    pub number: Number,
    /// What it refers to.
    pub class: Class,
}

impl Profile {
    /// This, with what `other` knows where this does not.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            kind: first_known([self.kind, other.kind]),
            number: first_known([self.number, other.number]),
            class: first_known([self.class, other.class]),
        }
    }

    /// What either knows. Where they differ, the order of the two does not matter.
    pub(crate) fn merge(self, other: Self) -> Self {
        // `Unknown` is the last variant of each, so any known value is less.
        Self {
            kind: self.kind.min(other.kind),
            number: self.number.min(other.number),
            class: self.class.min(other.class),
        }
    }

    /// From named values: a mention's attributes, or a word's columns.
    pub(super) fn from_values<'a>(value_of: impl Fn(&str) -> Option<&'a str>) -> Self {
        Self {
            kind: first_known(TYPE_ATTRIBUTES.into_iter().filter_map(&value_of).map(MentionType::parse)),
            number: first_known(NUMBER_ATTRIBUTES.into_iter().filter_map(&value_of).map(Number::parse)),
            class: class_from_values(&value_of),
        }
    }

    pub(crate) fn of_attributes(mention: &Mention) -> Self {
        // Most mentions have none, and need not be asked for each name.
        if mention.detail().attributes.is_empty() {
            return Self::default();
        }
        Self::from_values(|name| mention.attribute(name))
    }

    /// From the words alone. Outside German, a phrase is a name if its last word has a capital.
    pub(crate) fn of_words(text: &Text, extent: &Extent, language: Language) -> Self {
        let span = extent.span();
        if let Some(Pronoun { kind, number, .. }) = language.pronoun(text.slice(span)) {
            return Self { kind, number, class: Class::Unknown };
        }
        if !text.has_words() {
            return Self::default();
        }
        let is_name = language != Language::German && text.word(span.last()).starts_with(char::is_uppercase);
        let kind = if is_name { MentionType::Name } else { MentionType::Nominal };
        Self { kind, ..Self::default() }
    }
}

/// The first of `values` that is not `Unknown`, which is the default of types, numbers and classes.
fn first_known<T: Default + PartialEq>(values: impl IntoIterator<Item = T>) -> T {
    let unknown = T::default();
    values.into_iter().find(|value| *value != unknown).unwrap_or(unknown)
}

fn class_from_values<'a>(value_of: impl Fn(&str) -> Option<&'a str>) -> Class {
    let stated = CLASS_ATTRIBUTES.into_iter().filter_map(&value_of).map(Class::of);
    let vague = VAGUE_ATTRIBUTES.into_iter().filter_map(&value_of).map(Class::of);
    // Any word at all is of the class `Other`, so that is no sign that a vague attribute holds a class.
    first_known(stated.chain(vague.filter(|&class| class != Class::Other)))
}

/// Whether an attribute or a column of this name may tell a mention's type, number or class.
pub(crate) fn is_profile_attribute(name: &str) -> bool {
    TYPE_ATTRIBUTES.contains(&name)
        || NUMBER_ATTRIBUTES.contains(&name)
        || CLASS_ATTRIBUTES.contains(&name)
        || VAGUE_ATTRIBUTES.contains(&name)
}

/// Whether the annotation itself gives the mention's type.
pub(crate) fn has_type_attribute(mention: &Mention) -> bool {
    Profile::of_attributes(mention).kind != MentionType::Unknown
}

/// The name and value of the first attribute that gives the mention's class by a name that is known.
///
/// Any other value may be the id of its entity, as in `entity = E3`, which would tell a resolver the answer.
pub(crate) fn class_attribute(mention: &Mention) -> Option<&(String, String)> {
    mention.detail().attributes.iter().find(|(name, value)| gives_class(name, value))
}

fn gives_class(name: &str, value: &str) -> bool {
    let class = class_from_values(|wanted| wanted.eq_ignore_ascii_case(name).then_some(value));
    class != Class::Unknown && Class::listed(value).is_some()
}
