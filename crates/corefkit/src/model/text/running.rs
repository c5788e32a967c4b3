//! Running text: content that keeps the spaces and line ends that it was written with.

use unicode_normalization::char::is_combining_mark;

use super::{Text, TextKind};
use crate::IdVec;
use crate::model::Span;

impl Text {
    /// Running text, cut into words at spaces, around punctuation, and at the byte offsets `cuts`.
    ///
    /// Each line is a sentence.
    pub fn from_running(content: String, cuts: impl IntoIterator<Item = u32>) -> Self {
        let mut is_cut = vec![false; content.len() + 1];
        for cut in cuts {
            is_cut[content.len().min(cut as usize)] = true;
        }
        let mut text = Self::new(TextKind::Words);
        let mut is_after_letter = false;
        for (offset, character) in content.char_indices() {
            if character.is_whitespace() {
                if character == '\n' {
                    text.end_sentence();
                }
                is_after_letter = false;
                continue;
            }
            let end = (offset + character.len_utf8()) as u32;
            let is_letter = is_part_of_words(character);
            if is_after_letter && is_letter && !is_cut[offset] {
                let word = text.nodes.last_mut().expect("the letter before is in a word");
                word.end = end;
            } else {
                text.add_node(Span::new(offset as u32, end));
            }
            is_after_letter = is_letter;
        }
        text.end_sentence();
        Self { content, is_running: true, ..text }
    }

    /// These words and sentences in the running text `content`, if it has just those with white space between them.
    pub(crate) fn placed_in(&self, content: String) -> Option<Self> {
        let mut nodes = IdVec::with_capacity(self.nodes.len());
        let mut rest = content.as_str();
        for node in self.nodes() {
            rest = rest.trim_start();
            let start = content.len() - rest.len();
            rest = rest.strip_prefix(self.word(node))?;
            let end = content.len() - rest.len();
            nodes.push(Span::new(start as u32, end as u32));
        }
        Some(Self { content, nodes, is_running: true, ..self.clone() })
    }
}

/// A letter, a digit or an accent. The test for ASCII saves looking up each punctuation mark in a table.
fn is_part_of_words(character: char) -> bool {
    character.is_alphanumeric() || (!character.is_ascii() && is_combining_mark(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_text_is_cut_at_punctuation_and_where_asked() {
        let text = Text::from_running("Zoe\u{308}'s  bookshop.\nIt shut".into(), [13]);
        let words: Vec<_> = text.words().map(|node| text.word(node)).collect();
        assert_eq!(words, ["Zoe\u{308}", "'", "s", "book", "shop", ".", "It", "shut"]);
        assert_eq!(text.sentences().collect::<Vec<_>>(), [Span::new(0, 6), Span::new(6, 8)]);
        assert_eq!(text.nodes_in(Span::new(7, 17)), Span::new(3, 5));
    }
}
