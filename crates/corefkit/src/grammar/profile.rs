//! A mention's type, number and semantic class: from its attributes, else its head's tags, else a pronoun list.

use super::tags::{Category, Tags};
use super::{Class, Language, Parse};
use crate::choice::choice;
use crate::model::{Document, Extent, Mention, NodeId, Text};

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
    fn of(value: &str) -> Self {
        match value.to_ascii_lowercase().split('_').next().unwrap_or_default() {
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

choice! {
    /// Grammatical number.
    #[derive(Default)]
    pub enum Number {
        /// One.
        Singular = "sg",
        /// Several.
        Plural = "pl",
        /// The input does not say.
        #[default]
        Unknown = "unknown",
    }
}

impl Number {
    pub(super) fn of(value: &str) -> Self {
        let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(value));
        if is(&["sg", "s", "sing", "singular", "mass"]) {
            Self::Singular
        } else if is(&["pl", "p", "plur", "plural", "dual", "ptan"]) {
            Self::Plural
        } else {
            Self::Unknown
        }
    }
}

const TYPE_ATTRIBUTES: [&str; 6] = ["mention_type", "np_form", "form", "ctype", "type", "label"];
const NUMBER_ATTRIBUTES: [&str; 3] = ["number", "num", "numerus"];
const CLASS_ATTRIBUTES: [&str; 7] = ["class", "semantic_class", "etype", "entity_type", "entity", "category", "ne"];

/// Attributes that hold a class in some corpora, and something else in others.
const VAGUE_ATTRIBUTES: [&str; 3] = ["type", "label", "referenceType"];

/// Whether an attribute or a column of this name may tell a mention's type, number or class.
pub(crate) fn is_profile_attribute(name: &str) -> bool {
    let lists: [&[&str]; 4] = [&TYPE_ATTRIBUTES, &NUMBER_ATTRIBUTES, &CLASS_ATTRIBUTES, &VAGUE_ATTRIBUTES];
    lists.iter().any(|list| list.contains(&name))
}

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

/// Whether the annotation itself gives the mention's type.
pub(crate) fn has_type_attribute(mention: &Mention) -> bool {
    Profile::of_attributes(mention).kind != MentionType::Unknown
}

/// The attribute that gives the mention's class.
pub(crate) fn class_attribute(mention: &Mention) -> Option<&(String, String)> {
    let gives_class = |(name, value): &&(String, String)| {
        Profile::of_values(|wanted| wanted.eq_ignore_ascii_case(name).then_some(value.as_str())).class != Class::Unknown
    };
    mention.detail().attributes.iter().find(gives_class)
}

fn first<T: Default + PartialEq>(values: impl IntoIterator<Item = T>) -> T {
    values.into_iter().find(|value| *value != T::default()).unwrap_or_default()
}

impl Profile {
    /// This, with what `other` knows where this does not.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            kind: first([self.kind, other.kind]),
            number: first([self.number, other.number]),
            class: first([self.class, other.class]),
        }
    }

    /// What either knows. Where they differ, the order of the two does not matter.
    pub(crate) fn merge(self, other: Self) -> Self {
        Self {
            kind: self.kind.min(other.kind),
            number: self.number.min(other.number),
            class: self.class.min(other.class),
        }
    }

    /// From named values: a mention's attributes, or a word's columns.
    fn of_values<'a>(value: impl Fn(&str) -> Option<&'a str>) -> Self {
        let vague =
            VAGUE_ATTRIBUTES.into_iter().filter_map(&value).map(Class::of).filter(|&class| class != Class::Other);
        Self {
            kind: first(TYPE_ATTRIBUTES.into_iter().filter_map(&value).map(MentionType::of)),
            number: first(NUMBER_ATTRIBUTES.into_iter().filter_map(&value).map(Number::of)),
            class: first(CLASS_ATTRIBUTES.into_iter().filter_map(&value).map(Class::of).chain(vague)),
        }
    }

    pub(crate) fn of_attributes(mention: &Mention) -> Self {
        if mention.detail().attributes.is_empty() {
            Self::default()
        } else {
            Self::of_values(|name| mention.attribute(name))
        }
    }

    /// From the words alone. Outside German, a phrase is a name if its last word has a capital.
    pub(crate) fn of_words(text: &Text, extent: &Extent, language: Language) -> Self {
        let (words, last) = (text.slice(extent.span()), text.word(extent.span().end - 1));
        let is_name = language != Language::German && last.starts_with(char::is_uppercase);
        let (kind, number) = match language.pronoun(words) {
            Some(pronoun) => pronoun,
            None if !text.has_words() => return Self::default(),
            None => (if is_name { MentionType::Name } else { MentionType::Nominal }, Number::Unknown),
        };
        Self { kind, number, class: Class::Unknown }
    }
}

/// A document whose words have tags or other columns.
pub(crate) struct Tagged<'a> {
    pub tags: Tags<'a>,
    pub parse: Option<Parse<'a>>,
    has_tags: bool,
    is_penn: bool,
}

impl<'a> Tagged<'a> {
    pub fn of(document: &'a Document) -> Self {
        let (tags, has_tags) = (Tags::of(document), document.syntax().has_tags());
        Self { tags, parse: Parse::of(document), has_tags, is_penn: has_tags && tags.are_penn() }
    }

    /// The parse's head. Without one, the last noun before anything that may begin a postmodifier.
    pub fn likely_head(&self, extent: &Extent) -> NodeId {
        let is_noun = |&node: &NodeId| matches!(self.tags.category(node), Category::Noun | Category::Name);
        let nouns = || {
            extent.nodes().take_while(|_| self.has_tags).skip_while(|node| !is_noun(node)).take_while(is_noun).last()
        };
        let last_word = || extent.nodes().rfind(|&node| self.tags.category(node) != Category::Punctuation);
        let parsed = self.parse.as_ref().map(|parse| parse.head(extent));
        parsed.or_else(nouns).or_else(last_word).unwrap_or(extent.span().start)
    }

    /// What the tags say of the mention with these nodes and this head.
    pub fn profile(&self, extent: &Extent, head: NodeId) -> Profile {
        let (document, category) = (self.tags.document, self.tags.category(head));
        let kind = match category {
            Category::Untagged => MentionType::Unknown,
            Category::Name => MentionType::Name,
            Category::Pronoun(kind) => kind,
            _ => MentionType::Nominal,
        };
        // A conjunction hangs on the head or, in Universal Dependencies, on a later conjunct.
        let joins = |node: NodeId| {
            let parse =
                self.parse.as_ref().filter(|_| node > head && self.tags.category(node) == Category::Conjunction);
            let parent = parse.and_then(|parse| parse.parent(node));
            let is_conjunct = |node| document.syntax().value(crate::model::Column::RELATION, node) == "conj";
            parent.is_some_and(|parent| {
                parent == head || is_conjunct(parent) && parse.and_then(|parse| parse.parent(parent)) == Some(head)
            })
        };
        let is_nominal = matches!(category, Category::Noun | Category::Name | Category::Pronoun(_));
        let coordinated = Profile {
            number: if is_nominal && extent.nodes().any(joins) { Number::Plural } else { Number::Unknown },
            ..Profile::default()
        };
        let listed =
            Language::English.pronoun(document.text().word(head)).filter(|_| self.is_penn).map(|(_, number)| number);
        // Taggers often give a name no number. Nearly all names are singular.
        let of_name = if category == Category::Name { Number::Singular } else { Number::Unknown };
        let number = first([self.tags.number(head, self.is_penn), listed.unwrap_or_default(), of_name]);
        let columns = match document.syntax().columns().next() {
            Some(_) => Profile::of_values(|name| document.syntax().column(name).map(|column| column.get(head))),
            None => Profile::default(),
        };
        coordinated.or(columns).or(Profile { kind, number, class: Class::Unknown })
    }
}
