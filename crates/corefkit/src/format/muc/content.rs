//! The text between the tags.

use std::borrow::Cow;

use super::sgml;

/// How the treebank behind OntoNotes spells what SGML reserves.
const RESERVED: [(&str, &str); 3] = [("-AMP-", "&"), ("-LAB-", "<"), ("-RAB-", ">")];

/// What a gap or a tag ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Boundary {
    Word,
    Sentence,
}

/// A document's text, with one space between words and a line end between sentences.
#[derive(Default)]
pub(super) struct Content {
    pub text: String,
    pub is_ontonotes: bool,
    /// Whether `<s>` marks the sentences, so that line ends do not.
    pub has_sentence_tags: bool,
}

impl Content {
    /// What `written` stands for: its escapes are undone, and OntoNotes' traces left out.
    pub fn plain<'a>(&self, written: &'a str) -> Cow<'a, str> {
        let text = sgml::unescaped(written);
        // Most text has neither a trace nor a reserved character, and need not be copied.
        if !self.is_ontonotes || memchr::memchr2(b'*', b'-', text.as_bytes()).is_none() {
            return text;
        }
        let mut text: String = text.split_inclusive(char::is_whitespace).map(without_trace).collect();
        for (name, character) in RESERVED {
            if text.contains(name) {
                text = text.replace(name, character);
            }
        }
        text.into()
    }

    /// Appends text, with each gap in it made one space or line end.
    pub fn push(&mut self, written: &str) {
        let plain = self.plain(written);
        let mut rest = &*plain;
        while !rest.is_empty() {
            let (gap, after_gap) = rest.split_at(rest.bytes().take_while(|&byte| byte <= b' ').count());
            if !gap.is_empty() {
                let ends_sentence = !self.has_sentence_tags && gap.contains(['\n', '\r']);
                self.separate(if ends_sentence { Boundary::Sentence } else { Boundary::Word });
            }
            let (words, after_words) = after_gap.split_at(tidy_length(after_gap.as_bytes()));
            self.text.push_str(words);
            rest = after_words;
        }
    }

    /// Ends a word or a sentence. Of several boundaries in a row, the strongest stays.
    pub fn separate(&mut self, boundary: Boundary) {
        if self.text.ends_with('\n') {
            return;
        }
        if self.text.ends_with(' ') {
            self.text.pop();
        }
        self.text.push(if boundary == Boundary::Sentence { '\n' } else { ' ' });
    }
}

/// How many bytes at the start are words with single spaces between them. Copying those at once is faster.
///
/// That ends before a control character, such as a line end, or before a space that more white space follows.
fn tidy_length(bytes: &[u8]) -> usize {
    let Some(&last) = bytes.last() else { return 0 };
    let mut pairs = bytes.iter().zip(&bytes[1..]);
    // `|` spares a branch for each byte.
    match pairs.position(|(&byte, &next)| (byte < b' ') | (byte.max(next) <= b' ')) {
        Some(length) => length,
        None if last < b' ' => bytes.len() - 1,
        None => bytes.len(),
    }
}

/// Of a token with the white space after it, only the white space if the token is a trace.
fn without_trace(spaced_token: &str) -> &str {
    let token = spaced_token.trim_end();
    if is_trace(token) { &spaced_token[token.len()..] } else { spaced_token }
}

/// Whether a token is one of the treebank's null elements, such as `*PRO*` or `*T*-1`.
fn is_trace(token: &str) -> bool {
    let without_index = token.trim_end_matches(|character: char| character.is_ascii_digit() || character == '-');
    without_index.starts_with('*')
        && without_index.ends_with('*')
        && without_index.bytes().all(|byte| byte.is_ascii_alphabetic() || matches!(byte, b'*' | b'?'))
}
