//! Merges texts, one after another, into one sequence of letters.
//!
//! Letters that the sequence and the new text both have come once. At a change, the old letters come first and then
//! the new ones. So `the big dog` and `the old dog` merge into `thebigolddog`, of which `the` and `dog` are common.

use std::ops::Range;

use super::changes::changes_between;
use super::spelling::{Letters, Spelling};
use crate::align::coordinates::{TokenisationId, WordId};
use crate::math::Change;
use crate::model::{Span, Text};
use crate::{Id, IdVec};

/// Several texts as one sequence of letters.
pub(super) struct MergedTexts {
    /// All letters, cut at every text's word boundaries. So its "words" are the segments.
    pub spelling: Spelling,
    /// For each letter, whether every text has it.
    pub is_common: Vec<bool>,
    /// For each text, where its words are among the letters.
    pub words: IdVec<TokenisationId, IdVec<WordId, Span<Letters>>>,
}

/// How a text differs from those merged before it.
pub(super) struct Difference {
    /// The number of places at which it differs. Changes in one word are one place.
    pub places: usize,
    /// The first of those places, as a word of the new text. It may be the word after the last.
    pub word_in_new_text: WordId,
    /// That place as a word of the first text of all.
    pub word_in_first_text: WordId,
    /// Whether at least half of the shorter text's words are unchanged.
    pub is_same_text: bool,
}

impl MergedTexts {
    pub fn new(first: &Text) -> Self {
        let spelling = Spelling::new(first);
        let first_words = spelling.word_spans().collect();
        Self { is_common: vec![true; spelling.letters.len()], words: vec![first_words].into(), spelling }
    }

    /// Merges `text` in, and tells how it differs if that is in more than its word boundaries.
    pub fn add(&mut self, text: &Text) -> Option<Difference> {
        let new = Spelling::new(text);
        let changes = changes_between(&self.spelling, &new);
        let difference = self.difference(&new, &changes);
        self.merge(&new, &changes);
        difference
    }

    fn difference(&self, new: &Spelling, changes: &[Change]) -> Option<Difference> {
        let first_change = changes.iter().find(|change| !self.is_only_of_underscores(change, new))?;
        let old_count = WordCount::new(&self.spelling, changes.iter().map(|change| &change.before));
        let new_count = WordCount::new(new, changes.iter().map(|change| &change.after));
        let shorter = if old_count.total < new_count.total { old_count } else { new_count };
        let first_text = self.words.first().expect("merging starts with a text");
        let words_before = first_text.partition_point(|word| word.end <= first_change.before.start);
        Some(Difference {
            places: changes.chunk_by(|a, b| changed_word(a, new) == changed_word(b, new)).count(),
            word_in_new_text: changed_word(first_change, new),
            word_in_first_text: WordId::from_index(words_before),
            is_same_text: 2 * shorter.unchanged >= shorter.total,
        })
    }

    /// An underscore is a letter where it is a word by itself, and none where another text has it inside a word.
    fn is_only_of_underscores(&self, change: &Change, new: &Spelling) -> bool {
        let removed = self.spelling.slice(&change.before);
        let added = new.slice(&change.after);
        removed.iter().chain(added).all(|&letter| letter == '_')
    }

    fn merge(&mut self, new: &Spelling, changes: &[Change]) {
        let Interleaving { letters, is_common, old_positions, new_positions } = self.interleave(new, changes);
        let letter_count = letters.len() as u32;
        // The earlier texts' words move only if letters were added.
        if letters.len() > old_positions.len() {
            for word in self.words.iter_mut().flatten() {
                *word = moved(*word, &old_positions, letter_count);
            }
        }
        self.words.push(new.word_spans().map(|word| moved(word, &new_positions, letter_count)).collect());
        let boundaries = self.boundaries_of_all_words(letters.len());
        self.spelling = Spelling { letters, boundaries };
        self.is_common = is_common;
    }

    fn interleave(&self, new: &Spelling, changes: &[Change]) -> Interleaving {
        let mut merged = Interleaving::default();
        for change in changes {
            merged.push_unchanged(self, change.before.start as usize);
            for &letter in self.spelling.slice(&change.before) {
                merged.push_only_old(letter);
            }
            for &letter in new.slice(&change.after) {
                merged.push_only_new(letter);
            }
        }
        merged.push_unchanged(self, self.spelling.letters.len());
        merged
    }

    /// Wherever a word of any text begins or ends, in order and once each.
    fn boundaries_of_all_words(&self, letter_count: usize) -> Vec<u32> {
        let mut is_boundary = vec![false; letter_count + 1];
        // Texts without any word still have their start.
        is_boundary[0] = true;
        for word in self.words.iter().flatten() {
            is_boundary[word.start as usize] = true;
            is_boundary[word.end as usize] = true;
        }
        (0..).zip(is_boundary).filter(|&(_, is_boundary)| is_boundary).map(|(position, _)| position).collect()
    }
}

/// The merged sequence while it is made from the old sequence and a new text.
#[derive(Default)]
struct Interleaving {
    letters: Vec<char>,
    is_common: Vec<bool>,
    /// Where each letter of the old sequence is in `letters`.
    old_positions: Vec<u32>,
    /// Where each letter of the new text is in `letters`.
    new_positions: Vec<u32>,
}

impl Interleaving {
    /// Adds the letters of `old` that are not here yet, up to `end`. The new text has them too.
    fn push_unchanged(&mut self, old: &MergedTexts, end: usize) {
        for old_position in self.old_positions.len()..end {
            self.old_positions.push(self.next_position());
            self.new_positions.push(self.next_position());
            self.letters.push(old.spelling.letters[old_position]);
            self.is_common.push(old.is_common[old_position]);
        }
    }

    fn push_only_old(&mut self, letter: char) {
        self.old_positions.push(self.next_position());
        self.letters.push(letter);
        self.is_common.push(false);
    }

    fn push_only_new(&mut self, letter: char) {
        self.new_positions.push(self.next_position());
        self.letters.push(letter);
        self.is_common.push(false);
    }

    fn next_position(&self) -> u32 {
        self.letters.len() as u32
    }
}

/// Where `word` is once its text's letters are at `positions` in a sequence of `letter_count`.
fn moved(word: Span<Letters>, positions: &[u32], letter_count: u32) -> Span<Letters> {
    if !word.is_empty() {
        let first = positions[word.start as usize];
        let last = positions[word.end as usize - 1];
        return Span::new(first, last + 1);
    }
    // A word without letters stays before the next letter, or at the end if there is none.
    let position = positions.get(word.start as usize).copied().unwrap_or(letter_count);
    Span::new(position, position)
}

/// The word of the `new` text at which `change` begins.
fn changed_word(change: &Change, new: &Spelling) -> WordId {
    let word_ends = &new.boundaries[1..];
    WordId::from_index(word_ends.partition_point(|&end| end <= change.after.start))
}

struct WordCount {
    /// The words that no change touches.
    unchanged: usize,
    total: usize,
}

impl WordCount {
    /// `changed` are positions of letters, in order.
    fn new<'c>(spelling: &Spelling, changed: impl Iterator<Item = &'c Range<u32>>) -> Self {
        let mut changed = changed.peekable();
        let mut unchanged = 0;
        for word in spelling.word_spans() {
            // Passes the changes that are over before this word.
            while changed.next_if(|letters| letters.end <= word.start).is_some() {}
            if changed.peek().is_none_or(|letters| letters.start >= word.end) {
                unchanged += 1;
            }
        }
        Self { unchanged, total: spelling.word_spans().len() }
    }
}
