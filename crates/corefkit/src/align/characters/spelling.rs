//! A text reduced to the letters by which it is compared.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::model::{Span, Text};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// What counts in comparing texts: not case, white space, or how an accent is encoded.
///
/// Nor does `_`, since formats that divide words by spaces write a space inside a word so.
pub(crate) fn letters(text: &str) -> impl Iterator<Item = char> + '_ {
    text.chars()
        .flat_map(char::to_lowercase)
        .nfd()
        .filter(|&letter| !letter.is_whitespace() && !matches!(letter, '_' | BYTE_ORDER_MARK))
}

/// The unit of a span over [`letters`].
#[derive(Clone, Copy)]
pub(in crate::align) struct Letters;

/// The letters of some words. `New York 's` has the letters `newyork's` and the boundaries 0, 3, 7, 9.
pub(in crate::align) struct Spelling {
    pub letters: Vec<char>,
    /// Where each word begins, and where the last ends.
    pub boundaries: Vec<u32>,
}

impl Spelling {
    pub fn new(text: &Text) -> Self {
        let mut spelling = Self { letters: Vec::with_capacity(text.content().len()), boundaries: vec![0] };
        for node in text.words() {
            spelling.push_word(text.word(node));
        }
        spelling
    }

    fn push_word(&mut self, word: &str) {
        self.push_letters(word);
        self.end_word();
    }

    /// Adds the letters of a word, or of a piece of one.
    pub fn push_letters(&mut self, word: &str) {
        // Most words need none of Unicode's tables. A word of just underscores keeps them, or it would have no place.
        if is_plain_ascii(word) || word.bytes().all(|byte| byte == b'_') {
            self.letters.extend(word.bytes().map(|byte| char::from(byte.to_ascii_lowercase())));
        } else {
            self.letters.extend(letters(word));
        }
    }

    pub fn end_word(&mut self) {
        self.boundaries.push(self.letters.len() as u32);
    }

    /// Some of the words, with their letters counted from 0.
    pub fn part(&self, words: Range<u32>) -> Self {
        let letters = self.letters_of_words(words.clone());
        let boundaries = &self.boundaries[words.start as usize..=words.end as usize];
        Self {
            letters: self.slice(&letters).to_vec(),
            boundaries: boundaries.iter().map(|boundary| boundary - letters.start).collect(),
        }
    }

    pub fn word_spans(&self) -> impl ExactSizeIterator<Item = Span<Letters>> + '_ {
        self.boundaries.array_windows().map(|&[start, end]| Span::new(start, end))
    }

    pub fn words(&self) -> impl Iterator<Item = &[char]> {
        self.word_spans().map(|span| &self.letters[span.range()])
    }

    /// The positions of the letters of some words.
    pub fn letters_of_words(&self, words: Range<u32>) -> Range<u32> {
        self.boundaries[words.start as usize]..self.boundaries[words.end as usize]
    }

    pub fn slice(&self, letters: &Range<u32>) -> &[char] {
        &self.letters[letters.start as usize..letters.end as usize]
    }
}

/// Whether lower case is all that [`letters`] would make of `word`.
fn is_plain_ascii(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'_')
}
