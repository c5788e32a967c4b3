//! A mention's head and profile, from the tags and the parse of its words.

use super::class::Class;
use super::mention_type::MentionType;
use super::number::Number;
use super::parse::Parse;
use super::profile::Profile;
use super::pronouns::Language;
use super::tags::{Category, Tags};
use crate::model::{Column, Document, Extent, NodeId};

/// A document with whatever tags, other columns and parse its words have.
pub(crate) struct Tagged<'a> {
    pub document: &'a Document,
    pub tags: Tags<'a>,
    pub parse: Option<Parse<'a>>,
    has_tags: bool,
    /// Whether the tags are Penn's, and so the text is English.
    is_penn: bool,
}

impl<'a> Tagged<'a> {
    pub fn of(document: &'a Document) -> Self {
        let tags = Tags::new(document);
        let has_tags = document.syntax().has_tags();
        Self { document, tags, parse: Parse::of(document), has_tags, is_penn: has_tags && tags.are_penn() }
    }

    /// The parse's head. Without a parse, a noun if there is one, and else the last word.
    pub fn likely_head(&self, extent: &Extent) -> NodeId {
        if let Some(parse) = &self.parse {
            return parse.head(extent);
        }
        if self.has_tags
            && let Some(noun) = self.end_of_first_nouns(extent)
        {
            return noun;
        }
        let last_word = extent.nodes().rfind(|&node| self.tags.category(node) != Category::Punctuation);
        last_word.unwrap_or(extent.span().first())
    }

    /// The last noun before anything that may begin a postmodifier: "station" in "the bus station of the town".
    fn end_of_first_nouns(&self, extent: &Extent) -> Option<NodeId> {
        let mut last_noun = None;
        for node in extent.nodes() {
            if self.tags.category(node).is_noun_or_name() {
                last_noun = Some(node);
            } else if last_noun.is_some() {
                break;
            }
        }
        last_noun
    }

    /// What the head's columns, and else its tags, say of the mention with these nodes and this head.
    pub fn profile(&self, extent: &Extent, head: NodeId) -> Profile {
        let category = self.tags.category(head);
        let kind = match category {
            Category::Untagged => MentionType::Unknown,
            Category::Name => MentionType::Name,
            Category::Pronoun(kind) => kind,
            _ => MentionType::Nominal,
        };
        let from_tags = Profile { kind, number: self.number(head, category), class: Class::Unknown };
        let mut profile = self.profile_in_columns(head).or(from_tags);

        // "Ida and Kim" is plural, though its head is not.
        let is_nominal = matches!(category, Category::Noun | Category::Name | Category::Pronoun(_));
        if is_nominal && extent.nodes().any(|node| self.is_conjunction_of(head, node)) {
            profile.number = Number::Plural;
        }
        profile
    }

    fn profile_in_columns(&self, head: NodeId) -> Profile {
        let syntax = self.document.syntax();
        // Without columns, there is no need to ask for each name.
        if syntax.columns().next().is_none() {
            return Profile::default();
        }
        Profile::from_values(|name| syntax.column(name).map(|column| column.get(head)))
    }

    /// The number of a word of this category.
    fn number(&self, node: NodeId, category: Category) -> Number {
        let in_features = self.tags.number_in_features(node);
        if in_features != Number::Unknown {
            return in_features;
        }
        // Only Penn's set has tags for plurals, but STTS shares its tag for singulars.
        let in_tag = self.tags.number_in_penn_tag(node);
        if in_tag == Number::Plural || (in_tag == Number::Singular && self.is_penn) {
            return in_tag;
        }
        // Penn's tags for pronouns have no number.
        if self.is_penn
            && let Some(pronoun) = Language::English.pronoun(self.document.text().word(node))
            && pronoun.number != Number::Unknown
        {
            return pronoun.number;
        }
        // Taggers often give a name no number. Nearly all names are singular.
        if category == Category::Name { Number::Singular } else { Number::Unknown }
    }

    /// Whether `node` is a conjunction that joins a later conjunct to `head`.
    fn is_conjunction_of(&self, head: NodeId, node: NodeId) -> bool {
        let Some(parse) = &self.parse else { return false };
        if node <= head || self.tags.category(node) != Category::Conjunction {
            return false;
        }
        let Some(parent) = parse.parent(node) else { return false };
        // It hangs on the head or, in Universal Dependencies, on the later conjunct.
        parent == head
            || (self.document.syntax().value(Column::RELATION, parent) == "conj" && parse.parent(parent) == Some(head))
    }
}
