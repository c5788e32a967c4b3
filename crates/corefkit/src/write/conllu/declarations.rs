//! Which documents get a `# global.Entity` that their own lines lack.

use super::as_read::AsRead;
use crate::format::notation::is_declaration;
use crate::model::{Corpus, Document};
use crate::write::documents::DocumentId;
use crate::write::layout::{first_piece, original};
use crate::{Format, IdVec};

/// For each document, whether it must begin with a declaration.
///
/// As in CorefUD, all do. But a file that is written back gets no more of them than its brackets need.
pub(super) fn needed(corpus: &Corpus, has_one_source: bool) -> IdVec<DocumentId, bool> {
    if !has_one_source || !is_all_as_read(corpus) {
        return IdVec::filled(true, corpus.documents.len());
    }
    let mut needed = IdVec::with_capacity(corpus.documents.len());
    let mut is_declared = false;
    for document in &corpus.documents {
        let is_needed = !is_declared && !document.mentions().is_empty();
        is_declared |= is_needed || begins_with_declaration(document);
        needed.push(is_needed);
    }
    needed
}

/// Whether each document comes straight from CoNLL-U, perhaps with edits.
pub(super) fn is_all_as_read(corpus: &Corpus) -> bool {
    corpus.documents.iter().all(|document| AsRead::of(document).is_some())
}

fn begins_with_declaration(document: &Document) -> bool {
    original(document, Format::Conllu).is_some_and(|original| first_piece(original).lines().any(is_declaration))
}
