//! Plain text, cut into words and sentences by the rules of Unicode (UAX 29).

use unicode_segmentation::UnicodeSegmentation;

use super::wrapping::unwrapped;
use super::{Text, TextKind};
use crate::model::{Bytes, Span};

/// Unicode would end a sentence at the full stop after these, since a capital follows.
const TITLES: [&str; 12] = ["Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Rev", "Capt", "Col", "Gen", "Mme", "Mlle"];

const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

impl Text {
    /// Running text, cut into words and sentences by the rules of Unicode.
    ///
    /// So `didn't` is one word, and so is each Han character. A blank line ends a sentence, and so does a single line
    /// break unless the text is wrapped at a fixed width. The full stop of `Mr.` or of an initial does not.
    pub fn from_prose(content: String) -> Self {
        let flowing = unwrapped(&content);
        let mut sentence_starts = flowing.split_sentence_bound_indices().map(|(start, _)| start as u32).peekable();
        let words = words_of(&content);
        let mut text = Self::new(TextKind::Words);
        let mut previous_end = 0;
        for (number, &word) in words.iter().enumerate() {
            let mut is_at_bound = false;
            while let Some(start) = sentence_starts.next_if(|&start| start <= word.start) {
                is_at_bound |= start >= previous_end;
            }
            let is_on_new_line = flowing[previous_end as usize..word.start as usize].contains(LINE_BREAKS);
            if is_on_new_line || (is_at_bound && !goes_on(&content, &words[..number], word)) {
                text.end_sentence();
            }
            text.add_node(word);
            previous_end = word.end;
        }
        text.end_sentence();
        Self { content, is_running: true, ..text }
    }
}

/// Everything but white space is in a word, since that is how words are found again in a text that was saved.
fn words_of(content: &str) -> Vec<Span<Bytes>> {
    let mut words: Vec<Span<Bytes>> = Vec::new();
    let mut is_last_invisible = false;
    for (mut start, segment) in content.split_word_bound_indices() {
        // Unicode joins a space to an accent after it, and a narrow space to the words around it.
        for piece in segment.split_inclusive(char::is_whitespace) {
            let word = piece.trim_end();
            let bytes = Span::new(start as u32, (start + word.len()) as u32);
            start += piece.len();
            if word.is_empty() {
                continue;
            }
            let is_invisible = word.chars().all(is_zero_width);
            match words.last_mut() {
                Some(last) if last.end == bytes.start && (is_invisible || is_last_invisible) => {
                    last.end = bytes.end;
                    is_last_invisible &= is_invisible;
                }
                _ => {
                    words.push(bytes);
                    is_last_invisible = is_invisible;
                }
            }
        }
    }
    words
}

/// Soft hyphens, joiners, marks of direction and the like. Such a word would be unseen, so it joins its neighbour.
fn is_zero_width(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{feff}')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

/// Whether a sentence goes on with `word` although Unicode ends it: in `Mr. Darcy`, `J. Smith` and `"Go!" she said`.
fn goes_on(content: &str, earlier_words: &[Span<Bytes>], word: Span<Bytes>) -> bool {
    let [.., before_last, last] = earlier_words else { return false };
    if content[word.range()].starts_with(char::is_lowercase) && !content[last.range()].ends_with(['.', '!', '?']) {
        return true;
    }
    let abbreviation = &content[before_last.range()];
    let has_full_stop = &content[last.range()] == "." && before_last.end == last.start;
    has_full_stop && (TITLES.iter().any(|title| is_spelled_as(abbreviation, title)) || are_initials(abbreviation))
}

/// As in `Mr` and `MR`. In lower case, `ms` and `rev` are other words.
fn is_spelled_as(word: &str, title: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.eq_ignore_ascii_case(title)
}

/// As in `J` and `J.K`. `I` is far more often the pronoun.
fn are_initials(word: &str) -> bool {
    word != "I" && word.split('.').all(|part| part.starts_with(char::is_uppercase) && part.graphemes(true).count() == 1)
}
