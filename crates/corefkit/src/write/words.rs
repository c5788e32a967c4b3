//! Words, and mentions as runs of words, for formats that have neither gaps nor empty nodes.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::losses::{Feature, Losses};
use crate::model::{Document, Mention, Span};

pub(super) struct MentionInWords<'a> {
    /// From its first word to its last, counting words alone.
    pub words: Span,
    pub mention: &'a Mention,
}

/// The mentions that refer and have a word, in text order. Of several with the same words, one stays.
pub(super) fn mentions_in_words<'a>(document: &'a Document, losses: &mut Losses) -> Vec<MentionInWords<'a>> {
    let mut placed = Vec::with_capacity(document.mentions().len());
    for mention in document.mentions().iter().filter(|mention| !mention.detail().non_referring) {
        if let Some(words) = document.text().in_words(&mention.extent) {
            placed.push(MentionInWords { words, mention });
        }
    }
    // A mention without a gap has the better claim to its span.
    placed.sort_by_key(|MentionInWords { words, mention }| {
        (words.start, Reverse(words.end), mention.extent.is_discontinuous())
    });
    let count = placed.len();
    placed.dedup_by_key(|mention| mention.words);
    losses.add(Feature::Collapsed, count - placed.len());
    placed
}

/// A word that the format cannot spell, with `_` for its white space. An empty word becomes `_`.
pub(super) fn respelled(word: &str, losses: &mut Losses) -> Cow<'static, str> {
    losses.add(Feature::Spelling, 1);
    if word.is_empty() { "_".into() } else { word.replace(char::is_whitespace, "_").into() }
}
