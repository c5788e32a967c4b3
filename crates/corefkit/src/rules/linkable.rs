//! All that the rules may know of a mention: its span, its semantic class, and what the text and the parse say.

use super::parsed_text::ParsedText;
use super::vocabulary::{SpellingId, Vocabulary};
use crate::grammar::{
    Category, Class, Language, MentionType, Number, Person, PersonAndGender, Profile, class_attribute,
};
use crate::id::id_type;
use crate::math::Key;
use crate::model::{Column, Extent, Mention, NodeId, Span};
use crate::{Id, IdVec};

/// Words further than this from the head do not describe a mention.
const NEAR: u32 = 6;

/// Of a longer mention, only this many nodes are read.
const MOST_NODES: usize = 30;

/// The most linkables that a rule searches in either direction.
const WINDOW: usize = 60;

id_type! {
    /// The place of a linkable among those of its document, in text order.
    pub(crate) struct LinkableId;
}

impl LinkableId {
    /// The linkables shortly before this one, the nearest first.
    pub fn window_before(self) -> impl Iterator<Item = Self> {
        (0..self.index()).rev().take(WINDOW).map(Self::from_index)
    }

    /// The linkables shortly after this one, the nearest first.
    pub fn window_after(self, linkables: &Linkables) -> impl Iterator<Item = Self> {
        (self.index() + 1..linkables.len()).take(WINDOW).map(Self::from_index)
    }
}

pub(crate) type Linkables<'a> = IdVec<LinkableId, Linkable<'a>>;

/// What the rules are told of a mention. Its entity is no part of that.
#[derive(Clone)]
pub(crate) struct GivenMention {
    /// In the nodes of the parsed text.
    pub extent: Extent,
    pub class: Class,
    /// The corpus's name for its class.
    pub label: Option<Key>,
}

impl GivenMention {
    /// Of `mention`, only the attribute for its class is read, since others may describe its entity.
    pub fn new(mention: &Mention, extent: Extent) -> Self {
        let Some((_, value)) = class_attribute(mention) else { return Self::without_class(extent) };
        // A label such as LitBank's `PROP_PER` holds the mention's form too, so it differs within an entity.
        let label = if value.contains('_') { None } else { Some(Key::of(value.to_lowercase())) };
        Self { extent, class: Class::of(value), label }
    }

    pub fn without_class(extent: Extent) -> Self {
        Self { extent, class: Class::Unknown, label: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Determiner {
    /// An article, a demonstrative or a possessor.
    Definite,
    /// An article or a quantifier.
    Indefinite,
    Absent,
}

/// A mention that the rules try to link. Its nodes are those of the parsed text.
pub(crate) struct Linkable<'a> {
    pub span: Span,
    pub head: NodeId,
    pub sentence: usize,
    /// Never `Unknown`.
    pub kind: MentionType,
    pub class: Class,
    /// The corpus's name for its class, which may be finer than `class`.
    pub label: Option<Key>,
    pub number: Number,
    /// As in Universal Dependencies, where `Masc,Neut` is either. Empty if it is not known.
    pub gender: &'a str,
    pub person: Person,
    pub is_demonstrative: bool,
    pub is_clause: bool,
    pub determiner: Determiner,
    /// The relation of its head to `parent`, or an empty string.
    pub relation: &'a str,
    pub parent: Option<NodeId>,
    /// The lemma of its head.
    pub lemma: SpellingId,
    /// All its words but punctuation, and the determiners and prepositions of its head.
    pub words: Vec<SpellingId>,
    /// The names, nouns, numbers and adjectives that tell it from others with its head.
    pub modifiers: Vec<SpellingId>,
    /// The parts of a name.
    pub names: Vec<SpellingId>,
}

impl Linkable<'_> {
    /// What nearly every rule requires: their classes agree, and they share no node.
    pub fn may_corefer_with(&self, other: &Self) -> bool {
        agree(self.label, other.label) && agree(self.class, other.class) && self.span.overlap(other.span) == 0
    }
}

/// Whether two values are equal, or either is the default, which stands for unknown.
///
/// Unknown values are tested first: comparing two empty strings is a slow case of `memcmp`.
pub(super) fn agree<T: PartialEq + Default>(a: T, b: T) -> bool {
    a == T::default() || b == T::default() || a == b
}

/// Makes the linkables of one text.
pub(super) struct LinkableReader<'a> {
    text: &'a ParsedText<'a>,
    language: Option<Language>,
    words: Vocabulary<'a>,
}

impl<'a> LinkableReader<'a> {
    pub fn new(text: &'a ParsedText<'a>, language: Option<Language>) -> Self {
        Self { text, language, words: Vocabulary::default() }
    }

    pub fn read(&mut self, given: &GivenMention) -> Linkable<'a> {
        let text = self.text;
        let span = given.extent.span();
        let head = text.tagged.likely_head(&given.extent);
        let Profile { kind, number, .. } = self.profile(&given.extent, head);
        let PersonAndGender { person: listed_person, gender: listed_gender } = match self.language {
            Some(language) if !kind.is_full() => language.person_and_gender(text.document().text().word(head)),
            _ => PersonAndGender::UNMARKED,
        };
        let mut linkable = Linkable {
            span,
            head,
            sentence: text.document().text().sentence_of(head),
            kind,
            class: given.class,
            label: given.label,
            number,
            gender: self.gender_in_features(head).unwrap_or(listed_gender),
            person: Person::parse(text.feature(head, "Person")).unwrap_or(listed_person),
            is_demonstrative: self.is_demonstrative(head),
            is_clause: self.is_clause(span, head),
            determiner: Determiner::Absent,
            relation: text.relation(head),
            parent: text.parent(head),
            lemma: self.lemma(head),
            words: Vec::with_capacity(span.nodes().len().min(MOST_NODES)),
            modifiers: Vec::new(),
            names: Vec::new(),
        };
        for node in given.extent.nodes().take(MOST_NODES) {
            self.add_node(node, &mut linkable);
        }
        linkable
    }

    /// From the tags, else from the pronoun list. Failing both, a mention is taken for a nominal.
    fn profile(&self, extent: &Extent, head: NodeId) -> Profile {
        let mut profile = self.text.tagged.profile(extent, head);
        if let Some(language) = self.language {
            profile = profile.or(Profile::of_words(self.text.document().text(), extent, language));
        }
        profile.or(Profile { kind: MentionType::Nominal, ..Profile::default() })
    }

    /// For a possessive such as "her", it is that of the possessor.
    fn gender_in_features(&self, head: NodeId) -> Option<&'a str> {
        let mut genders = ["Gender[psor]", "Gender"].into_iter().map(|name| self.text.feature(head, name));
        genders.find(|gender| !gender.is_empty())
    }

    fn is_demonstrative(&self, node: NodeId) -> bool {
        self.text.feature(node, "PronType").contains("Dem")
    }

    /// Its head is a verb, or a predicate whose copula is inside, as in "she is a pilot".
    fn is_clause(&self, span: Span, head: NodeId) -> bool {
        let text = self.text;
        text.tagged.tags.category(head) == Category::Verb
            || (span.len() > 2 && text.children(head).any(|node| span.has_node(node) && text.relation(node) == "cop"))
    }

    /// Without lemmas, the word stands in.
    fn lemma(&mut self, node: NodeId) -> SpellingId {
        let document = self.text.document();
        let lemma = document.syntax().value(Column::LEMMA, node);
        self.words.id(if lemma.is_empty() { document.text().word(node) } else { lemma })
    }

    /// Notes what one of its nodes adds to a linkable's determiner, words, name and modifiers.
    fn add_node(&mut self, node: NodeId, linkable: &mut Linkable) {
        let text = self.text;
        let word = self.words.id(text.document().text().word(node));
        let category = text.tagged.tags.category(node);
        let relation = text.relation(node);
        let is_head = node == linkable.head;
        let depends_on_head = text.parent(node) == Some(linkable.head);
        let is_preposition = depends_on_head && relation == "case";
        let is_possessor = depends_on_head && relation.ends_with("poss");

        if depends_on_head && relation == "det" {
            let is_definite = text.feature(node, "Definite") == "Def" || self.is_demonstrative(node);
            linkable.determiner = if is_definite { Determiner::Definite } else { Determiner::Indefinite };
        } else if category != Category::Punctuation && !is_preposition {
            linkable.words.push(word);
        }
        if is_possessor {
            linkable.determiner = Determiner::Definite;
        }

        // A parse into constituents has no relations.
        let is_in_name = is_head || (depends_on_head && (relation.starts_with("flat") || relation.is_empty()));
        if is_in_name && linkable.kind == MentionType::Name {
            linkable.names.push(word);
        }

        let describes = category.is_noun_or_name() || matches!(relation, "amod" | "nummod" | "dep") || is_possessor;
        if describes && !is_head && node.number().abs_diff(linkable.head.number()) <= NEAR {
            linkable.modifiers.push(word);
        }
    }
}
