//! All that the rules may know of a mention: its span, its semantic class, and what the text and the parse say.

use foldhash::HashMap;

use crate::grammar::{Category, Class, Language, MentionType, Number, Profile, Tagged};
use crate::model::{Column, Document, Extent, NodeId, Span};

/// Words further than this from the head do not describe a mention.
const NEAR: u32 = 6;

/// A mention as it is given.
pub(super) struct Given {
    pub extent: Extent,
    pub class: Class,
    /// The corpus's own name for its class, or nothing.
    pub label: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Determiner {
    /// An article, a demonstrative or a possessor.
    Definite,
    /// An article or a quantifier.
    Indefinite,
    None,
}

/// Words are numbers, and 0 is none.
pub(super) struct Markable<'a> {
    pub span: Span,
    pub head: NodeId,
    pub sentence: usize,
    pub kind: MentionType,
    pub class: Class,
    pub label: u32,
    pub number: Number,
    pub gender: &'a str,
    /// 1 for the speaker, 2 for the hearer, and else 3.
    pub person: u8,
    pub is_demonstrative: bool,
    pub is_clause: bool,
    pub determiner: Determiner,
    pub relation: &'a str,
    pub parent: Option<NodeId>,
    pub lemma: u32,
    /// All its words but determiners and punctuation.
    pub words: Vec<u32>,
    /// The names, nouns, numbers and adjectives that tell it from others with its head.
    pub modifiers: Vec<u32>,
    /// The parts of a name.
    pub names: Vec<u32>,
}

/// A document's words, without its entities.
pub(super) struct Words<'a> {
    pub document: &'a Document,
    pub tagged: Tagged<'a>,
    language: Option<Language>,
    numbers: HashMap<&'a str, u32>,
    lowered: HashMap<String, u32>,
}

impl<'a> Words<'a> {
    pub fn of(document: &'a Document, language: Option<Language>) -> Self {
        Self {
            document,
            tagged: Tagged::of(document),
            language,
            numbers: HashMap::default(),
            lowered: HashMap::default(),
        }
    }

    /// The same for spellings that differ only in case.
    pub fn number(&mut self, word: &'a str) -> u32 {
        if word.is_empty() {
            return 0;
        }
        *self.numbers.entry(word).or_insert_with(|| {
            let next = self.lowered.len() as u32 + 1;
            *self.lowered.entry(word.to_lowercase()).or_insert(next)
        })
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tagged
            .parse
            .as_ref()?
            .parent(node)
            .or_else(|| self.document.text().empty_node(node)?.dependencies.first()?.parent)
    }

    pub fn relation(&self, node: NodeId) -> &'a str {
        let of_zero = || Some(self.document.text().empty_node(node)?.dependencies.first()?.relation.as_str());
        Some(self.document.syntax().value(Column::RELATION, node))
            .filter(|own| !own.is_empty())
            .or_else(of_zero)
            .unwrap_or_default()
    }

    /// The dependents of `node` in its sentence, as far as they are near.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let end = if self.tagged.parse.is_some() { self.document.text().node_count() } else { 0 };
        let near = node.saturating_sub(5 * NEAR)..(node + NEAR).min(end);
        near.filter(move |&other| self.parent(other) == Some(node))
    }

    pub fn markable(&mut self, given: &'a Given) -> Markable<'a> {
        let (text, tags, span) = (self.document.text(), self.tagged.tags, given.extent.span());
        let head = self.tagged.likely_head(&given.extent);
        let listed = self.language.map(|language| Profile::of_words(text, &given.extent, language)).unwrap_or_default();
        let Profile { kind, number, .. } = self.tagged.profile(&given.extent, head).or(listed);
        let kind = if kind == MentionType::Unknown { MentionType::Nominal } else { kind };
        let feature = |name| tags.feature(head, name);
        let (listed_person, listed_gender) =
            self.language.filter(|_| !kind.is_full()).map_or((3, ""), |own| own.person(text.word(head)));
        let gender =
            [feature("Gender[psor]"), feature("Gender"), listed_gender].into_iter().find(|own| !own.is_empty());
        let lemma = Some(self.document.syntax().value(Column::LEMMA, head)).filter(|own| !own.is_empty());
        let mut markable = Markable {
            span,
            head,
            sentence: text.sentence_of(head),
            kind,
            class: given.class,
            label: self.number(&given.label),
            number,
            gender: gender.unwrap_or_default(),
            person: feature("Person").parse().ok().filter(|person| (1..=3).contains(person)).unwrap_or(listed_person),
            is_demonstrative: feature("PronType").contains("Dem"),
            is_clause: tags.category(head) == Category::Verb
                || span.len() > 2
                    && self.children(head).any(|node| span.contains(node) && self.relation(node) == "cop"),
            determiner: Determiner::None,
            relation: self.relation(head),
            parent: self.parent(head),
            lemma: self.number(lemma.unwrap_or(text.word(head))),
            words: Vec::with_capacity(span.len().min(5 * NEAR) as usize),
            modifiers: Vec::new(),
            names: Vec::new(),
        };
        given.extent.nodes().take(5 * NEAR as usize).for_each(|node| self.take_in(node, &mut markable));
        markable
    }

    fn take_in(&mut self, node: NodeId, markable: &mut Markable) {
        let (tags, word) = (self.tagged.tags, self.number(self.document.text().word(node)));
        let (category, relation, is_child) =
            (tags.category(node), self.relation(node), self.parent(node) == Some(markable.head));
        if is_child && relation == "det" {
            let is_definite = tags.feature(node, "Definite") == "Def" || tags.feature(node, "PronType").contains("Dem");
            markable.determiner = if is_definite { Determiner::Definite } else { Determiner::Indefinite };
        } else if category != Category::Punctuation && !(relation == "case" && is_child) {
            markable.words.push(word);
        }
        if is_child && relation.ends_with("poss") {
            markable.determiner = Determiner::Definite;
        }
        let is_in_name = node == markable.head || is_child && (relation.starts_with("flat") || relation.is_empty());
        if is_in_name && markable.kind == MentionType::Name {
            markable.names.push(word);
        }
        let describes = matches!(category, Category::Name | Category::Noun)
            || matches!(relation, "amod" | "nummod" | "dep")
            || is_child && relation.ends_with("poss");
        if node != markable.head && node.abs_diff(markable.head) <= NEAR && describes {
            markable.modifiers.push(word);
        }
    }
}
