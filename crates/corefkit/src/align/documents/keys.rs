//! What documents are looked up by.

use crate::align::characters::letters;
use crate::model::{Document, Name};

/// Nothing for a document that lacks it.
pub(super) type Key = fn(&Document) -> Option<String>;

/// A file's sole document is called after the file. The numbers that several get say nothing.
fn name(document: &Document) -> Option<&Name> {
    (!document.provenance.is_numbered).then_some(&document.name)
}

pub(super) fn exact_name(document: &Document) -> Option<String> {
    Some(name(document)?.text.clone())
}

pub(super) fn plain_name(document: &Document) -> Option<String> {
    Some(name(document)?.plain())
}

pub(super) fn name_as_first_part(document: &Document) -> Option<String> {
    Some(format!("{}_0", name(document)?.plain()))
}

pub(super) fn flat_name(document: &Document) -> Option<String> {
    Some(flatten(&name(document)?.plain()))
}

/// One form for all the ways to write a name: scorch has `nw/story-000` or `nw_story-000` for `nw/story_0`.
pub(super) fn flatten(plain: &str) -> String {
    let mut name = plain.replace('/', "_");
    if let Some((stem, part)) = name.rsplit_once('-')
        && let Ok(part) = part.parse::<u32>()
    {
        name = format!("{stem}_{part}");
    }
    name.strip_suffix("_0").unwrap_or(&name).into()
}

pub(super) fn text(document: &Document) -> Option<String> {
    let text = document.text();
    (text.has_words() && text.word_count() > 0).then(|| letters(text.content()).collect())
}
