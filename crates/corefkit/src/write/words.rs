//! Mentions as runs of words, for formats that have neither gaps nor empty nodes.

use std::cmp::Reverse;

use super::losses::{Feature, Losses};
use crate::model::{Document, Mention, Span};

pub(super) struct InWords<'a> {
    /// From its first word to its last, counting words alone.
    pub words: Span,
    pub mention: &'a Mention,
}

/// The mentions that refer and have a word, in text order. Of several with the same words, one stays.
pub(super) fn mentions_in_words<'a>(document: &'a Document, losses: &mut Losses) -> Vec<InWords<'a>> {
    let mut placed = Vec::with_capacity(document.mentions().len());
    for mention in document.mentions().iter().filter(|mention| !mention.detail().non_referring) {
        if let Some(words) = document.text().in_words(&mention.extent) {
            placed.push(InWords { words, mention });
        }
    }
    // A mention without a gap has the better claim to its span.
    placed.sort_by_key(|item| (item.words.start, Reverse(item.words.end), item.mention.extent.is_discontinuous()));
    let count = placed.len();
    placed.dedup_by_key(|item| item.words);
    losses.add(Feature::Collapsed, count - placed.len());
    placed
}
