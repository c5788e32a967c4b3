//! Sorts the annotations of one document by how they divide it into words.
//!
//! Two have the same *tokenisation* if the nth word of one is the nth of the other. Their words then pair by position,
//! and only different tokenisations have to be aligned letter by letter.

use unicode_normalization::UnicodeNormalization;

use super::characters::letters;
use super::coordinates::TokenisationId;
use crate::diagnostic::{counted, quoted};
use crate::math::diff;
use crate::model::{Document, NodeId, Text};
use crate::{Code, Diagnostic, IdVec, Log};

/// The annotations of one document, and their tokenisations.
pub(super) struct Tokenisations<'a> {
    /// For each tokenisation, a document that has it. The first is the reference.
    pub examples: IdVec<TokenisationId, &'a Document>,
    /// All annotations, in the order in which they were given.
    pub documents: Vec<TokenisedDocument<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct TokenisedDocument<'a> {
    pub document: &'a Document,
    pub tokenisation: TokenisationId,
}

impl<'a> Tokenisations<'a> {
    /// Those of `documents` that have no words get the tokenisation of `reference`.
    pub fn find(documents: &[&'a Document], reference: &'a Document, log: &mut Log) -> Self {
        let mut found = Self { examples: IdVec::new(), documents: Vec::new() };
        let of_reference = found.examples.add(reference);
        for &document in documents {
            let tokenisation = if document.text().has_words() && !std::ptr::eq(document, reference) {
                found.find_or_add(document, log)
            } else {
                of_reference
            };
            found.documents.push(TokenisedDocument { document, tokenisation });
        }
        found
    }

    fn find_or_add(&mut self, document: &'a Document, log: &mut Log) -> TokenisationId {
        for (tokenisation, example) in self.examples.with_ids() {
            if pair_by_position(example, document, log) {
                return tokenisation;
            }
        }
        self.examples.add(document)
    }
}

/// The nth word of two documents, which they spell differently.
struct Respelling {
    known: NodeId,
    new: NodeId,
}

/// Whether the nth word of one is the nth of the other. If so, it warns of those that are spelled differently.
fn pair_by_position(known: &Document, new: &Document, log: &mut Log) -> bool {
    // The usual case, which takes no look at single words.
    if known.text().has_same_bytes_and_nodes_as(new.text()) {
        return true;
    }
    if known.text().word_count() != new.text().word_count() {
        return false;
    }
    let respellings = respellings(known.text(), new.text());
    let Some(first) = respellings.first() else { return true };
    if needs_aligning(known.text(), new.text(), respellings.len()) {
        return false;
    }
    let message = format!(
        "{} spelled differently from {}, first {} for {}; words are paired by position",
        counted(respellings.len(), "word"),
        known.place_of(first.known),
        quoted(new.text().word(first.new)),
        quoted(known.text().word(first.known)),
    );
    let problem = Diagnostic::new(Code::Spelling, message).at(new.place_of(first.new));
    log.warn(problem.remedy("check that both are the same text"));
    true
}

fn respellings(known_text: &Text, new_text: &Text) -> Vec<Respelling> {
    let mut respellings = Vec::new();
    for (known, new) in known_text.words().zip(new_text.words()) {
        if !are_spelled_alike(known_text.word(known), new_text.word(new)) {
            respellings.push(Respelling { known, new });
        }
    }
    respellings
}

/// Whether texts with equally many words, of which `differing` differ, have more than another spelling for those.
fn needs_aligning(known: &Text, new: &Text, differing: usize) -> bool {
    // With most words different, it may be another text.
    if 2 * differing > known.word_count() as usize {
        return true;
    }
    // The same letters are cut at other places, as in `ca n't` and `can 't`, or differ only in case.
    if letters(known.content()).eq(letters(new.content())) {
        return true;
    }
    // If a diff pairs more words than their positions do, one text has a word more here and the other one there.
    let changes = diff(spellings(known), spellings(new));
    let unpaired: usize = changes.iter().map(|change| change.before.len()).sum();
    unpaired < differing
}

fn spellings(text: &Text) -> impl Iterator<Item = &str> {
    text.words().map(|node| text.word(node))
}

/// Whether two words are the same, however their accents are encoded.
fn are_spelled_alike(a: &str, b: &str) -> bool {
    a == b || a.nfd().eq(b.nfd()) || (is_blank(a) && is_blank(b))
}

/// Formats with columns write a word of white space as `_`.
fn is_blank(word: &str) -> bool {
    word.chars().all(|character| character == '_' || character.is_whitespace())
}
