//! All that the learner may know of one mention. Its entity is no part of that.

use std::ops::Range;

use super::voices::{Voice, Voices};
use super::words::{Shape, Words};
use crate::grammar::{Genders, Language, MentionType, Number, Person};
use crate::math::Key;
use crate::model::{Column, Extent, NodeId, Span};
use crate::rules::{Antecedent, Determiner, GivenMention, Linkable, LinkableId, Rule, Rules};
use crate::{Document, Id};

/// Of a longer mention, only this many nodes are read.
const MOST_NODES: usize = 30;

/// How many of a mention's telling words are kept.
const MOST_TELLING_WORDS: usize = 5;

/// What a mention looks like, in any language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Look {
    /// One short or common word. Nearly every pronoun is one.
    Short,
    /// One other word without a capital.
    Word,
    /// Its words have capitals.
    Name,
    /// Several words, whose head has a capital.
    CapitalisedPhrase,
    Phrase,
    /// Its head has a digit.
    Number,
    Zero,
}

/// What tags, a parse or a pronoun list say.
#[derive(Clone, Copy)]
pub(crate) struct Grammar {
    pub kind: MentionType,
    pub number: Number,
    pub genders: Genders,
    pub person: Person,
    pub determiner: Determiner,
    pub is_possessive: bool,
    pub relation: Key,
    pub parent: Option<NodeId>,
}

/// A link that the rules would make.
#[derive(Clone)]
pub(super) struct RuleLink {
    pub rule: Rule,
    pub antecedent: Extent,
}

/// A word of a mention that is not common.
#[derive(Clone, Copy)]
pub(super) struct TellingWord {
    pub stem: Key,
    pub is_capitalised: bool,
}

#[derive(Clone)]
pub(crate) struct Cues {
    /// Its nodes in the parsed text, and its class.
    pub given: GivenMention,
    pub head: NodeId,
    pub look: Look,
    /// All its words, in lower case and without punctuation.
    pub form: Key,
    /// What it tells about its entity in few bits: the word itself if it is one plain word, and else its look.
    pub gist: Key,
    /// The lemma of its head, or else the start of that word.
    pub(super) stem: Key,
    pub(super) head_word: Key,
    pub(super) first_word: Key,
    pub(super) word_before: Key,
    pub(super) word_after: Key,
    pub(super) telling_words: Vec<TellingWord>,
    pub word_count: u32,
    pub(super) sentence: u32,
    pub(super) voice: Voice,
    /// None if there is nothing but the words.
    pub grammar: Option<Grammar>,
    pub(super) rule_links: Vec<RuleLink>,
}

impl Cues {
    pub fn extent(&self) -> &Extent {
        &self.given.extent
    }

    pub fn span(&self) -> Span {
        self.given.extent.span()
    }

    /// Whether it is likely to be a pronoun or a zero.
    pub fn is_slight(&self) -> bool {
        matches!(self.look, Look::Short | Look::Zero)
    }
}

/// Finds the cues of mentions in one text.
pub(crate) struct CueReader<'a> {
    rules: Rules<'a>,
    pub words: Words,
    voices: Voices,
    pub has_tags: bool,
}

impl<'a> CueReader<'a> {
    /// Of `document`, only the words, the tags and the parse are used.
    pub fn new(document: &'a Document, language: Option<Language>) -> Self {
        let rules = Rules::new(document, language);
        let words = Words::of(document.text());
        let voices = Voices::of(document.text(), &rules.speech, &words);
        Self { rules, words, voices, has_tags: document.syntax().has_tags() }
    }

    pub fn document(&self) -> &'a Document {
        self.rules.text.document()
    }

    pub fn language(&self) -> Option<Language> {
        self.rules.language
    }

    /// The cues of those of `mentions` whose indices are `wanted`. The rules need them all, in text order.
    pub fn read(&self, mentions: &[GivenMention], wanted: Range<usize>) -> Vec<Cues> {
        let linkables = self.rules.read(mentions);
        let links = self.rules.link(&linkables);
        crate::parallel::map(wanted.len(), |offset| {
            let id = LinkableId::from_index(wanted.start + offset);
            self.cues(&mentions[id.index()], &linkables[id], rule_links(&links[id], mentions))
        })
    }

    fn cues(&self, given: &GivenMention, linkable: &Linkable, rule_links: Vec<RuleLink>) -> Cues {
        let words = &self.words;
        let span = given.extent.span();
        let nodes = self.nodes_that_count(&given.extent);
        let has_syntax = self.has_tags || self.document().syntax().has_parse();
        let head = if has_syntax { linkable.head } else { self.guess_head(&given.extent).unwrap_or(nodes[0]) };
        let look = self.look(&nodes, head);
        let form = match look {
            Look::Zero => self.form_of_zero(head, linkable),
            _ => words.key_of_all(nodes.iter().copied()),
        };
        let gist = match look {
            // A capital tells German "Sie" from "sie".
            Look::Short | Look::Word | Look::Zero => Key::of((form, words.shape(head))),
            _ => Key::of(look),
        };
        let lemma = self.document().syntax().value(Column::LEMMA, head);
        Cues {
            given: given.clone(),
            head,
            look,
            form,
            gist,
            stem: if lemma.is_empty() { words.spelling(head).stem } else { Key::of(lemma) },
            head_word: words.key(head),
            first_word: words.key(nodes[0]),
            word_before: words.key_before(span),
            word_after: words.key_after(span),
            telling_words: self.telling_words(&nodes),
            word_count: nodes.len() as u32,
            sentence: words.sentence(head),
            voice: self.voices.at(span),
            grammar: self.grammar(linkable),
            rule_links,
        }
    }

    /// The [`form`](Cues::form) that a mention of these words would have.
    pub fn form_of(&self, span: Span) -> Key {
        self.words.key_of_all(self.nodes_that_count(&span.into()).into_iter())
    }

    /// Its first words. If it has nothing but punctuation and empty nodes, the first of those.
    fn nodes_that_count(&self, extent: &Extent) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        for node in extent.nodes().take(MOST_NODES) {
            if self.words.shape(node).is_word() {
                nodes.push(node);
            }
        }
        if nodes.is_empty() {
            nodes.push(extent.span().first());
        }
        nodes
    }

    /// The last word before a comma or a common word that follows a telling one: "pilot" in "the old pilot of the bay".
    fn guess_head(&self, extent: &Extent) -> Option<NodeId> {
        let mut last_word = None;
        let mut has_telling_word = false;
        for node in extent.nodes().take(MOST_NODES) {
            let spelling = self.words.spelling(node);
            let is_word = self.words.shape(node).is_word();
            let is_break = if is_word {
                self.words.shape(node) == Shape::Plain && spelling.is_common && node != extent.span().last()
            } else {
                matches!(self.document().text().word(node), "," | "(" | ";" | ":")
            };
            if is_break && has_telling_word {
                break;
            }
            if is_word {
                has_telling_word |= !spelling.is_common && node != extent.span().first();
                last_word = Some(node);
            }
        }
        last_word
    }

    fn look(&self, nodes: &[NodeId], head: NodeId) -> Look {
        let spelling = self.words.spelling(head);
        let is_alone = nodes.len() == 1;
        match self.words.shape(head) {
            Shape::Empty => Look::Zero,
            Shape::Number => Look::Number,
            Shape::Plain | Shape::Capitalised if is_alone && spelling.is_common => Look::Short,
            Shape::Capitalised | Shape::AllCapitals if self.words.has_capital(nodes[0]) => Look::Name,
            Shape::Capitalised | Shape::AllCapitals => Look::CapitalisedPhrase,
            _ if is_alone && spelling.characters <= 4 => Look::Short,
            _ if is_alone => Look::Word,
            _ => Look::Phrase,
        }
    }

    /// A zero has no spelling, so what is understood and its role stand in.
    fn form_of_zero(&self, node: NodeId, linkable: &Linkable) -> Key {
        let understood = self.document().text().empty_node(node).map(|empty| empty.form.as_str());
        Key::of((understood, linkable.relation))
    }

    fn telling_words(&self, nodes: &[NodeId]) -> Vec<TellingWord> {
        let mut telling = Vec::new();
        for &node in nodes {
            let spelling = self.words.spelling(node);
            if !spelling.is_common && spelling.characters > 0 && telling.len() < MOST_TELLING_WORDS {
                telling.push(TellingWord { stem: spelling.stem, is_capitalised: self.words.has_capital(node) });
            }
        }
        telling
    }

    fn grammar(&self, linkable: &Linkable) -> Option<Grammar> {
        if !self.has_tags && self.language().is_none() {
            return None;
        }
        Some(Grammar {
            kind: linkable.kind,
            number: linkable.number,
            genders: Genders::parse(linkable.gender),
            person: linkable.person,
            determiner: linkable.determiner,
            is_possessive: self.rules.text.tagged.tags.is_possessive(linkable.head),
            relation: Key::of(linkable.relation),
            parent: linkable.parent,
        })
    }
}

fn rule_links(antecedents: &[Antecedent], mentions: &[GivenMention]) -> Vec<RuleLink> {
    let mut links = Vec::new();
    for antecedent in antecedents {
        links
            .push(RuleLink { rule: antecedent.rule, antecedent: mentions[antecedent.linkable.index()].extent.clone() });
    }
    links
}
