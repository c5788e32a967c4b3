//! One version of a text, as the letters, words and sentences that are compared.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::align::characters::Spelling;
use crate::model::{Bytes, Span};

/// The full stops, question marks and exclamation marks of the most common scripts.
const SENTENCE_MARKS: [char; 10] = ['.', '!', '?', '…', '。', '！', '？', '؟', '۔', '।'];

/// A word here is a run of letters and digits, or any other sign alone. So `Ann's` is three, and so is `小明走`.
pub(super) struct Wording {
    pub spelling: Spelling,
    /// For each letter, the grapheme cluster that it is from.
    pub clusters: Vec<Span<Bytes>>,
}

impl Wording {
    pub fn new(text: &str) -> Self {
        let mut wording =
            Self { spelling: Spelling { letters: Vec::new(), boundaries: vec![0] }, clusters: Vec::new() };
        let mut word_bounds = text.split_word_bound_indices().map(|(start, _)| start).peekable();
        let mut is_after_letter = false;
        for (start, cluster) in text.grapheme_indices(true) {
            while word_bounds.next_if(|&bound| bound < start).is_some() {}
            let is_letter = cluster.starts_with(char::is_alphanumeric);
            if !is_letter || !is_after_letter || word_bounds.peek() == Some(&start) {
                wording.end_word();
            }
            if !cluster.contains(char::is_whitespace) {
                wording.spelling.push_letters(cluster);
                let bytes = Span::new(start as u32, (start + cluster.len()) as u32);
                wording.clusters.resize(wording.spelling.letters.len(), bytes);
            }
            is_after_letter = is_letter;
        }
        wording.end_word();
        wording
    }

    /// Ends the word that is open, if there is one.
    fn end_word(&mut self) {
        if !self.is_boundary(self.spelling.letters.len() as u32) {
            self.spelling.end_word();
        }
    }

    /// Whether a word begins or ends before this letter.
    pub fn is_boundary(&self, letter: u32) -> bool {
        self.spelling.boundaries.binary_search(&letter).is_ok()
    }

    pub fn word_count(&self) -> u32 {
        self.spelling.boundaries.len() as u32 - 1
    }

    /// The letters of some words.
    pub fn spell(&self, words: Range<u32>) -> &[char] {
        self.spelling.slice(&self.spelling.letters_of_words(words))
    }

    /// The words that begin among some letters.
    pub fn words_in(&self, letters: &Range<u32>) -> Range<u32> {
        let first = self.spelling.boundaries.partition_point(|&start| start < letters.start);
        let end = self.spelling.boundaries.partition_point(|&start| start < letters.end);
        first as u32..end as u32
    }

    pub fn is_sign(&self, word: u32) -> bool {
        !self.spell(word..word + 1)[0].is_alphanumeric()
    }

    /// Whether a sentence begins with this word, going by punctuation alone, since white space must change nothing.
    pub fn begins_sentence(&self, word: u32) -> bool {
        if word == 0 || word == self.word_count() {
            return true;
        }
        if self.is_sign(word) {
            return false;
        }
        let mut signs_before = (0..word).rev().take_while(|&earlier| self.is_sign(earlier));
        signs_before.any(|sign| SENTENCE_MARKS.contains(&self.spell(sign..sign + 1)[0]))
    }

    /// The words of each sentence.
    pub fn sentences(&self) -> Vec<Range<u32>> {
        let mut sentences = Vec::new();
        let mut start = 0;
        for word in 1..=self.word_count() {
            if self.begins_sentence(word) {
                sentences.push(start..word);
                start = word;
            }
        }
        sentences
    }
}
