//! Documents without words whose mentions show that they belong to another partner than they got.

use crate::align::documents::group::DocumentGroup;
use crate::align::documents::identifiers::both_have_words;
use crate::align::scored::identical;
use crate::diagnostic::quoted;
use crate::model::Document;
use crate::{Code, Diagnostic, Result};

/// Only so many doubtful documents are compared with every other, which keeps the work linear.
const DOCUMENTS_TRIED: usize = 10;

/// Fewer mentions than this may have the same extents by chance.
const TELLING_MENTIONS: usize = 5;

/// A pair is doubtful if fewer than one in so many of the new document's mentions are its partner's.
const DOUBTFUL_ONE_IN: usize = 4;

/// Another partner is better if it has more than so many times as many of those mentions.
const BETTER_FACTOR: usize = 3;

/// Refuses to pair by order if a document's mentions are plainly those of another place in that order.
pub(crate) fn check_order(known: &[&Document], new: &[&Document]) -> Result<()> {
    let mut tried = 0;
    for (partner, document) in known.iter().zip(new) {
        if both_have_words(partner, document) {
            continue;
        }
        let common = common_mentions(partner, document);
        if DOUBTFUL_ONE_IN * common >= document.mentions().len() {
            continue;
        }
        if let Some(better) = known.iter().find(|other| is_plainly_the_same(other, document, BETTER_FACTOR * common)) {
            return Err(out_of_order(document, partner, better).into());
        }
        tried += 1;
        if tried == DOCUMENTS_TRIED {
            break;
        }
    }
    Ok(())
}

fn out_of_order(document: &Document, partner: &Document, better: &Document) -> Diagnostic {
    let partner = quoted(&partner.name.plain());
    let better = quoted(&better.name.plain());
    let message = format!("by its order this document is {partner}, but its mentions are those of {better}");
    let problem = Diagnostic::new(Code::UnconfirmedPair, message).at(document.place.clone());
    problem.remedy("give each document its name, or put them in the same order")
}

/// Refuses a response whose mentions are plainly those of a key's document that counts as unanswered.
///
/// `groups` are those of a key and a response.
pub(crate) fn check_unanswered(groups: &[DocumentGroup]) -> Result<()> {
    let mut unanswered_keys = Vec::new();
    let mut ignored_responses = Vec::new();
    for group in groups {
        match group[..] {
            [Some(key), None] => unanswered_keys.push(key),
            [None, Some(response)] => ignored_responses.push(response),
            _ => {}
        }
    }
    for response in ignored_responses.into_iter().take(DOCUMENTS_TRIED) {
        for key in &unanswered_keys {
            if !both_have_words(key, response) && is_plainly_the_same(key, response, 0) {
                return Err(misnamed(response, key).into());
            }
        }
    }
    Ok(())
}

fn misnamed(response: &Document, key: &Document) -> Diagnostic {
    let name = quoted(&response.name.plain());
    let key_name = quoted(&key.name.plain());
    let message = format!("{name} is not in the key, but its mentions are those of {key_name}, which has no answer");
    let problem = Diagnostic::new(Code::UnpairedDocument, message).at(response.place.clone());
    problem.remedy("give it the same name in both")
}

/// Whether two documents have half their mentions in common, and more than `count_to_beat`.
fn is_plainly_the_same(a: &Document, b: &Document, count_to_beat: usize) -> bool {
    let common = common_mentions(a, b);
    // Each common mention is two of the mentions of both.
    let is_half = 4 * common >= a.mentions().len() + b.mentions().len();
    is_half && common >= TELLING_MENTIONS && common > count_to_beat
}

/// The number of extents at which both have a mention.
fn common_mentions(a: &Document, b: &Document) -> usize {
    let a_extents = a.mentions().iter().map(|mention| &mention.extent);
    let b_extents = b.mentions().iter().map(|mention| &mention.extent);
    identical(a_extents, b_extents).len()
}
