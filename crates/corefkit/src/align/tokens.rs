//! Puts several annotations of one document into one set of coordinates.

use unicode_normalization::UnicodeNormalization;

use super::characters::letters;
use super::grid::{Grid, have_same_empty_nodes};
use super::lengths::{check_ending, outside_mentions};
use super::side::Side;
use crate::diagnostic::{counted, quoted};
use crate::math::diff;
use crate::model::{Document, NodeId, Text, TextKind};
use crate::{Code, Diagnostic, Log, Result};

/// Places annotations of one document, so that a mention is the same unit in all of them.
///
/// Tokens pair by position where that is safe, and otherwise by their text. It is an error if the
/// documents turn out to be different texts.
pub fn align_tokens<'a>(documents: &[&'a Document], log: &mut Log) -> Result<Vec<Side<'a>>> {
    for document in documents {
        check_ending(document, documents, log)?;
    }
    let (named, placed): (Vec<&Document>, Vec<&Document>) =
        documents.iter().partition(|document| document.text().kind() == TextKind::Names);
    if placed.iter().all(|document| document.text().node_count() == 0 && document.mentions().is_empty()) {
        return Ok(super::names::by_name(documents));
    }
    let fullest = |kind| placed.iter().copied().find(|document| document.text().kind() == kind);
    let reference = fullest(TextKind::Words).or(fullest(TextKind::Unspelled)).unwrap_or(placed[0]);
    let mut tokenisations = vec![reference];
    let mut chosen = Vec::new();
    for &document in documents {
        let is_other = document.text().has_words() && !std::ptr::eq(document, reference);
        let same = |known: &&Document| pair_by_position(known, document, log);
        let tokenisation = if is_other { tokenisations.iter().position(same) } else { Some(0) };
        chosen.push(tokenisation.unwrap_or(tokenisations.len()));
        tokenisations.extend(tokenisation.is_none().then_some(document));
    }
    let is_plain = named.is_empty() && tokenisations.len() == 1 && have_same_empty_nodes(documents);
    let grid = if is_plain { None } else { Some(Grid::new(documents, &tokenisations, &chosen, log)?) };
    let place = |(&document, &tokenisation): (&&'a Document, &usize)| {
        let outside =
            if document.text().has_words() { Vec::new() } else { outside_mentions(document, reference, log)? };
        let map = grid.as_ref().map(|grid| grid.map(document, tokenisation, reference)).transpose()?;
        Ok(Side::new(document, map, outside))
    };
    documents.iter().zip(&chosen).map(place).collect()
}

fn spellings(text: &Text) -> impl Iterator<Item = &str> + Clone {
    text.words().map(|node| text.word(node))
}

/// Formats with columns write a word of white space as `_`.
fn are_alike(a: &str, b: &str) -> bool {
    let is_blank = |word: &str| word.chars().all(|character| character == '_' || character.is_whitespace());
    a == b || a.nfd().eq(b.nfd()) || is_blank(a) && is_blank(b)
}

/// Whether the nth word of one is the nth of the other, even if some are spelled differently.
fn pair_by_position(known: &Document, new: &Document, log: &mut Log) -> bool {
    let (a, b) = (known.text(), new.text());
    if a.content() == b.content() && a.offsets() == b.offsets() {
        return true;
    }
    if a.word_count() != b.word_count() {
        return false;
    }
    let differs = |&(x, y): &(NodeId, NodeId)| !are_alike(a.word(x), b.word(y));
    let differing: Vec<_> = a.words().zip(b.words()).filter(differs).collect();
    let Some(&(ours, theirs)) = differing.first() else { return true };
    let unmatched = || diff(spellings(a), spellings(b)).iter().map(|change| change.before.len()).sum::<usize>();
    let is_same_text = || letters(a.content()).eq(letters(b.content()));
    if 2 * differing.len() > a.word_count() as usize || is_same_text() || unmatched() < differing.len() {
        return false;
    }
    let message = format!(
        "{} spelled differently from {}, first {} for {}; words are paired by position",
        counted(differing.len(), "word"),
        known.place_of(ours),
        quoted(b.word(theirs)),
        quoted(a.word(ours)),
    );
    log.warn(
        Diagnostic::new(Code::Spelling, message).at(new.place_of(theirs)).remedy("check that both are the same text"),
    );
    true
}
