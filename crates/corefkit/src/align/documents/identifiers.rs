//! What documents are recognised by: their names in several forms, and their texts.

use crate::align::characters::letters;
use crate::model::{Document, Name};

/// One of the functions below. It gives nothing for a document that has no such name or text.
pub(super) type Identifier = fn(&Document) -> Option<String>;

/// Nothing if the document is only called by its number in its file, which says nothing about its text.
fn name(document: &Document) -> Option<&Name> {
    if document.provenance.is_numbered { None } else { Some(&document.name) }
}

/// As it is written: `(nw/story); part 002`.
pub(super) fn exact_name(document: &Document) -> Option<String> {
    Some(name(document)?.text.clone())
}

/// As jsonlines would have it: `nw/story_2`.
pub(super) fn plain_name(document: &Document) -> Option<String> {
    Some(name(document)?.plain())
}

/// As an input that numbers parts would have it: `story_0` for `story`.
pub(super) fn name_as_first_part(document: &Document) -> Option<String> {
    Some(format!("{}_0", name(document)?.plain()))
}

/// The plain name, [flattened](flatten): `nw_story_2`.
pub(super) fn flat_name(document: &Document) -> Option<String> {
    Some(flatten(&name(document)?.plain()))
}

/// The letters of its words, so that tokenisation and case do not matter.
pub(super) fn text(document: &Document) -> Option<String> {
    let text = document.text();
    if !text.has_words() || text.word_count() == 0 {
        return None;
    }
    Some(letters(text.content()).collect())
}

/// One form for all the ways to write a name.
///
/// For `nw/story_0`, scorch has `nw/story-000` or `nw_story-000`. All three become `nw_story`.
pub(super) fn flatten(plain: &str) -> String {
    let mut name = plain.replace('/', "_");
    if let Some((stem, part)) = name.rsplit_once('-')
        && let Ok(part) = part.parse::<u32>()
    {
        name = format!("{stem}_{part}");
    }
    name.strip_suffix("_0").unwrap_or(&name).into()
}

/// Whether `documents` have no names but their numbers.
pub(super) fn are_unnamed(documents: &[&Document]) -> bool {
    documents.iter().all(|document| document.provenance.is_numbered)
}

/// Where both have words, those show whether they are one document.
pub(super) fn both_have_words(a: &Document, b: &Document) -> bool {
    a.text().has_words() && b.text().has_words()
}
