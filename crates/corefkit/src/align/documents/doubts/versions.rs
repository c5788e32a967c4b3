//! Several documents of one input that could take the same partner, such as a file and its stale copy.

use std::collections::BTreeMap;

use foldhash::HashSet;

use crate::align::documents::identifiers::{self, are_unnamed, both_have_words};
use crate::diagnostic::quoted;
use crate::model::{Corpus, Document, Name};
use crate::{Code, Diagnostic, Error, Result};

/// Documents by their name or their text. No list is empty.
type Lookalikes<'a> = BTreeMap<String, Vec<&'a Document>>;

/// Refuses an input with several versions of a document of which another input has one. The first would pair, and that
/// may be the stale one.
pub(crate) fn check_versions(corpora: &[&Corpus]) -> Result<()> {
    let inputs: Vec<Lookalikes> = corpora.iter().map(|corpus| documents_by_name(corpus)).collect();
    for (name, namesakes) in inputs.iter().flatten() {
        let (first, others) = namesakes.split_first().expect("a name has a document");
        if !others.is_empty()
            && inputs.iter().any(|input| has_just_one(input, name))
            && let Some(second) = others.iter().find(|other| may_be_versions(first, other))
        {
            return Err(two_versions(first, second));
        }
    }
    Ok(())
}

fn has_just_one(input: &Lookalikes, name: &str) -> bool {
    input.get(name).is_some_and(|documents| documents.len() == 1)
}

/// By the names that their files give them, however those are written.
fn documents_by_name(corpus: &Corpus) -> Lookalikes<'_> {
    let mut by_name = Lookalikes::new();
    for document in &corpus.documents {
        if !document.provenance.is_numbered {
            let name = identifiers::flatten(&name_in_file(document).plain());
            by_name.entry(name).or_default().push(document);
        }
    }
    by_name
}

/// Its name before any path was added to tell it from a namesake in another file.
fn name_in_file(document: &Document) -> &Name {
    document.provenance.shared_name.as_ref().unwrap_or(&document.name)
}

/// Whether two documents whose names flatten to the same may be versions of one.
fn may_be_versions(a: &Document, b: &Document) -> bool {
    let have_one_name = a.provenance.shared_name.is_some() && b.provenance.shared_name.is_some();
    if have_one_name {
        return !are_unrelated(a, b);
    }
    // Names that are only alike, as `story` and `story_0`, may be those of two texts. An exact copy does no harm.
    !have_different_texts(a, b) && !a.says_the_same_as(b)
}

fn have_different_texts(a: &Document, b: &Document) -> bool {
    match (identifiers::text(a), identifiers::text(b)) {
        (Some(a_text), Some(b_text)) => a_text != b_text,
        _ => false,
    }
}

/// Whether both have words, and one's text is not just the other's with some corrections: less than half of the
/// shorter one's pairs of neighbouring words are in the other.
fn are_unrelated(a: &Document, b: &Document) -> bool {
    if !both_have_words(a, b) {
        return false;
    }
    let a_pairs = word_pairs(a);
    let b_pairs = word_pairs(b);
    2 * a_pairs.intersection(&b_pairs).count() < a_pairs.len().min(b_pairs.len())
}

fn word_pairs(document: &Document) -> HashSet<[&str; 2]> {
    let words: Vec<&str> = document.text().content().split_whitespace().collect();
    words.array_windows().copied().collect()
}

/// Refuses to pair by a text that several different annotations of one side have, unless their order decides.
pub(crate) fn check_texts(known: &[&Document], new: &[&Document]) -> Result<()> {
    let new_by_text = documents_by_text(new);
    for (text, known_with_text) in &documents_by_text(known) {
        let Some(new_with_text) = new_by_text.get(text) else { continue };
        let does_order_decide = known_with_text.len() == new_with_text.len()
            && (are_unnamed(known_with_text) || are_unnamed(new_with_text));
        if !does_order_decide {
            check_are_copies(known_with_text)?;
            check_are_copies(new_with_text)?;
        }
    }
    Ok(())
}

fn documents_by_text<'a>(documents: &[&'a Document]) -> Lookalikes<'a> {
    let mut by_text = Lookalikes::new();
    for &document in documents {
        if let Some(text) = identifiers::text(document) {
            by_text.entry(text).or_default().push(document);
        }
    }
    by_text
}

/// Among exact copies, it does not matter which pairs.
fn check_are_copies(documents: &[&Document]) -> Result<()> {
    let (first, others) = documents.split_first().expect("a text has a document");
    match others.iter().find(|other| !other.says_the_same_as(first)) {
        Some(second) => Err(two_versions(first, second)),
        None => Ok(()),
    }
}

fn two_versions(first: &Document, second: &Document) -> Error {
    let name = quoted(&name_in_file(second).plain());
    let message = format!("{name} is here and also at {}, and it is not clear which counts", first.place);
    let problem = Diagnostic::new(Code::RepeatedDocument, message).at(second.place.clone());
    problem.remedy("remove the one that is out of date, or give each its own name in every input").into()
}
