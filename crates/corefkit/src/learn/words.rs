//! What the spelling of words shows in any language, without tags or lists.

use foldhash::HashMap;

use crate::id::id_type;
use crate::math::Key;
use crate::model::{NodeId, Span, Text};
use crate::{Id, IdVec};

/// The letters at the start of a word that its inflected forms are taken to share.
const STEM_LETTERS: usize = 5;

/// The letters at the start of a pronoun that its forms often share: "him" and "his", "mein" and "meine".
const BEGINNING_LETTERS: usize = 2;

/// A word is common if a text has it once in so many words, and at least [`COMMON_AT_LEAST`] times.
const COMMON_ONCE_IN: u32 = 400;
const COMMON_AT_LEAST: u32 = 3;

/// Only a word of at most this many letters counts as common.
const COMMON_LETTERS: usize = 5;

/// How a word is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    /// Also a word whose capital only begins a sentence, and any word of a script without capitals.
    Plain,
    /// It has a capital, as names and German nouns do.
    Capitalised,
    AllCapitals,
    /// It has a digit.
    Number,
    Punctuation,
    /// An empty node.
    Empty,
}

impl Shape {
    /// Whether it has a letter or a digit.
    pub fn is_word(self) -> bool {
        !matches!(self, Self::Punctuation | Self::Empty)
    }
}

id_type! {
    /// A word as it is written, capitals and all.
    struct SpellingId;
}

/// What holds for all words that are spelled alike.
pub(crate) struct Spelling {
    /// The word in lower case.
    pub key: Key,
    pub stem: Key,
    pub beginning: Key,
    pub characters: usize,
    /// Whether it is short and frequent in lower case, as articles, prepositions and pronouns are.
    pub is_common: bool,
    /// Its shape inside a sentence.
    shape: Shape,
    /// How often it stands inside a sentence, where a capital tells something.
    inside_count: u32,
    count: u32,
    /// How often the text has it without a capital.
    lower_case_count: u32,
}

#[derive(Clone, Copy)]
struct Word {
    spelling: SpellingId,
    sentence: u32,
    /// Whether it follows the end of a sentence, or punctuation after which any word may have a capital.
    is_initial: bool,
}

/// The words of one text.
pub(crate) struct Words {
    spellings: IdVec<SpellingId, Spelling>,
    words: IdVec<NodeId, Word>,
}

impl Words {
    pub fn of(text: &Text) -> Self {
        let mut words = Self { spellings: IdVec::new(), words: IdVec::with_capacity(text.nodes().len()) };
        let mut ids: HashMap<&str, SpellingId> = HashMap::default();
        let mut sentences = Sentences::new(text);
        for node in text.nodes() {
            let written = text.word(node);
            let id = *ids.entry(written).or_insert_with(|| words.spellings.add(Spelling::new(written)));
            let spelling = &mut words.spellings[id];
            let is_initial = sentences.advance(node, written, spelling);
            spelling.count += 1;
            spelling.inside_count += u32::from(!is_initial);
            words.words.push(Word { spelling: id, sentence: sentences.current, is_initial });
        }
        words.count_lower_case();
        words
    }

    fn count_lower_case(&mut self) {
        let mut counts: HashMap<Key, u32> = HashMap::default();
        for spelling in &self.spellings {
            if spelling.shape == Shape::Plain {
                *counts.entry(spelling.key).or_default() += spelling.count;
            }
        }
        let common_from = (self.count() / COMMON_ONCE_IN).max(COMMON_AT_LEAST);
        for spelling in &mut self.spellings {
            spelling.lower_case_count = counts.get(&spelling.key).copied().unwrap_or(0);
            spelling.is_common = spelling.characters <= COMMON_LETTERS && spelling.lower_case_count >= common_from;
        }
    }

    /// The number of nodes.
    pub fn count(&self) -> u32 {
        self.words.len() as u32
    }

    pub fn spelling(&self, node: NodeId) -> &Spelling {
        &self.spellings[self.words[node].spelling]
    }

    pub fn key(&self, node: NodeId) -> Key {
        self.spelling(node).key
    }

    /// The key of the word before `span`, if the text has one.
    pub fn key_before(&self, span: Span) -> Key {
        span.first().previous().map_or(Key::NONE, |node| self.key(node))
    }

    /// The key of the word after `span`, if the text has one.
    pub fn key_after(&self, span: Span) -> Key {
        if span.end < self.count() { self.key(NodeId::new(span.end)) } else { Key::NONE }
    }

    /// One key for these words in this order.
    pub fn key_of_all(&self, nodes: impl Iterator<Item = NodeId>) -> Key {
        nodes.fold(Key::NONE, |key, node| key.then(self.key(node)))
    }

    /// At the start of a sentence, a capital counts only if the rest of the text bears it out.
    pub fn shape(&self, node: NodeId) -> Shape {
        let spelling = self.spelling(node);
        if spelling.shape != Shape::Capitalised || !self.words[node].is_initial {
            return spelling.shape;
        }
        let is_never_lower_case = spelling.lower_case_count == 0 && spelling.characters > 3;
        if is_never_lower_case || spelling.inside_count > spelling.lower_case_count {
            Shape::Capitalised
        } else {
            Shape::Plain
        }
    }

    pub fn is_punctuation(&self, node: NodeId) -> bool {
        self.spelling(node).shape == Shape::Punctuation
    }

    /// Whether the text has this word, as it is written, where no sentence begins.
    pub fn is_ever_inside(&self, node: NodeId) -> bool {
        self.spelling(node).inside_count > 0
    }

    pub fn has_capital(&self, node: NodeId) -> bool {
        matches!(self.shape(node), Shape::Capitalised | Shape::AllCapitals)
    }

    /// The number of the sentence. A full stop ends one, even where the input's sentence is a whole paragraph.
    pub fn sentence(&self, node: NodeId) -> u32 {
        self.words[node].sentence
    }
}

impl Spelling {
    fn new(written: &str) -> Self {
        let lower_case: Vec<char> = written.to_lowercase().replace('’', "'").chars().collect();
        let characters = lower_case.len();
        Self {
            key: Key::of(&lower_case),
            stem: Key::of(&lower_case[..characters.min(STEM_LETTERS)]),
            beginning: Key::of(&lower_case[..characters.min(BEGINNING_LETTERS)]),
            characters,
            is_common: false,
            shape: shape_of(written),
            inside_count: 0,
            count: 0,
            lower_case_count: 0,
        }
    }
}

fn shape_of(written: &str) -> Shape {
    let capitals = written.chars().filter(|character| character.is_uppercase()).count();
    if written.is_empty() {
        Shape::Empty
    } else if written.chars().any(char::is_numeric) {
        Shape::Number
    } else if !written.chars().any(char::is_alphabetic) {
        Shape::Punctuation
    } else if capitals > 1 && !written.chars().any(char::is_lowercase) {
        Shape::AllCapitals
    } else if capitals > 0 && written.chars().count() > 1 {
        // One capital alone is no name, but "I", or the "L" of "L’homme".
        Shape::Capitalised
    } else {
        Shape::Plain
    }
}

/// Counts sentences, word by word.
struct Sentences<'a> {
    text: &'a Text,
    current: u32,
    /// The index of the next of the input's own sentences.
    next_given: usize,
    is_after_full_stop: bool,
    is_at_start: bool,
    /// Whether the last word may be an abbreviation such as "Mr", whose full stop ends nothing.
    is_after_title: bool,
}

impl<'a> Sentences<'a> {
    fn new(text: &'a Text) -> Self {
        Self { text, current: 0, next_given: 1, is_after_full_stop: false, is_at_start: true, is_after_title: false }
    }

    /// Takes the next node, and tells whether it is initial.
    fn advance(&mut self, node: NodeId, written: &str, spelling: &Spelling) -> bool {
        let is_word = spelling.shape.is_word();
        let begins_given = self.text.sentence(self.next_given).first() <= node;
        self.next_given += usize::from(begins_given);
        if begins_given || (self.is_after_full_stop && is_word && !written.starts_with(char::is_lowercase)) {
            self.current += 1;
            self.is_at_start = true;
        }

        let is_initial = self.is_at_start;
        if is_word || begins_given {
            self.is_after_full_stop = false;
        }
        if is_word {
            self.is_at_start = false;
        } else {
            self.is_after_full_stop |=
                written.ends_with(['.', '!', '?', '。', '！', '？', '।', '؟']) && !self.is_after_title;
            self.is_at_start |= written.ends_with([':', '"', '“', '„', '«', '»', '‘', '`', '–', '—']);
        }
        self.is_after_title = spelling.characters <= 2 && written.starts_with(char::is_uppercase);
        is_initial
    }
}
