//! Finds which documents of several inputs are annotations of the same text.
//!
//! The inputs are taken one after another. Each of an input's documents joins the *group* of a document of an earlier
//! input, or else begins a new group. [`pairing`] decides which, by names, texts and order:
//!
//! ```text
//!            first input          second input    paired by
//! group 0    (story); part 000    story_0         name
//! group 1    report               untitled        text
//! group 2    letter               -
//! group 3    -                    poem
//! ```
//!
//! A wrong pair, or a document that is wrongly left alone, gives scores that look right and are not. So [`doubts`]
//! refuses what would be a guess.

mod doubts;
mod group;
mod identifiers;
mod pairing;

use crate::diagnostic::quoted;
use crate::model::{Corpus, Document};
use crate::{Code, Diagnostic, IdVec, Log, Result};
pub(crate) use doubts::check_unanswered;
use group::{DocumentGroup, GroupId, first_document, is_complete};
use pairing::{GroupMember, Pairing, SoleDocuments};

/// The names that an error shows from each input.
const NAMES_SHOWN: usize = 3;

/// For each document, its annotation in each of `corpora`, in order of first appearance.
///
/// Documents pair by name, then by text, and then, if one side's have no names, by order. If every input has just one
/// document, those pair whatever their names. It is an error if none pair, or if two could take the same partner.
pub fn pair_documents<'a>(corpora: &[&'a Corpus], log: &mut Log) -> Result<Vec<DocumentGroup<'a>>> {
    let sole = SoleDocuments::from_counts(corpora.iter().map(|corpus| corpus.documents.len()));
    let mut groups: IdVec<GroupId, DocumentGroup> = IdVec::new();
    for (input, corpus) in corpora.iter().enumerate() {
        let pairing = Pairing::find(groups.iter().map(first_document), corpus, sole, log)?;
        for GroupMember { group, document } in pairing.paired {
            groups[group][input] = Some(document);
        }
        for document in pairing.unpaired {
            let mut group = vec![None; corpora.len()];
            group[input] = Some(document);
            groups.push(group);
        }
    }
    if !groups.iter().all(is_complete) {
        doubts::check_versions(corpora)?;
        doubts::check_parts(&groups)?;
        doubts::check_skipped_files(corpora, &groups, log)?;
    }
    let has_pair = groups.iter().any(|group| group.iter().flatten().count() >= 2);
    if corpora.len() > 1 && !has_pair {
        return Err(nothing_pairs(corpora).into());
    }
    Ok(groups.into_vec())
}

/// For each of `documents`, the one in `corpus` that has the same name or text, if any.
pub fn counterparts<'a>(
    documents: &[&'a Document],
    corpus: &'a Corpus,
    log: &mut Log,
) -> Result<Vec<Option<&'a Document>>> {
    let sole = SoleDocuments::from_counts([documents.len(), corpus.documents.len()]);
    let pairing = Pairing::find(documents.iter().copied(), corpus, sole, log)?;
    let mut counterparts = IdVec::filled(None, documents.len());
    for GroupMember { group, document } in pairing.paired {
        counterparts[group] = Some(document);
    }
    Ok(counterparts.into_vec())
}

fn nothing_pairs(corpora: &[&Corpus]) -> Diagnostic {
    let contents: Vec<String> = corpora.iter().map(|corpus| describe_names(corpus)).collect();
    let problem = Diagnostic::new(Code::UnpairedDocument, format!("no documents pair: {}", contents.join("; ")));
    problem.remedy("give a document the same name in every input")
}

fn describe_names(corpus: &Corpus) -> String {
    let shown = corpus.documents.iter().take(NAMES_SHOWN);
    let names: Vec<String> = shown.map(|document| quoted(&document.name.text)).collect();
    let more = if corpus.documents.len() > NAMES_SHOWN { ", …" } else { "" };
    format!("{} has {}{more}", corpus.place, names.join(", "))
}
