//! The names under which documents are written: valid in the format, distinct, and as near to the given ones as can be.

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use super::documents::DocumentId;
use super::losses::{Feature, Losses};
use crate::IdVec;
use crate::model::{Corpus, Document};

/// Leaves room for a suffix and an extension in the 255 bytes of a file's name.
const LONGEST_STEM: usize = 200;

/// A name that the format can spell.
pub(super) struct ProposedName {
    pub name: String,
    /// Names with the same key cannot both be used.
    pub key: String,
    pub likeness: Likeness,
}

/// How near a name is to the given one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    Same,
    /// It differs in a way that pairing overlooks, as `a_0` does from `a`.
    Equivalent,
    /// The document can only be paired by its text.
    Changed,
}

/// The name of each document.
///
/// Where proposals clash, one that is the given name stays and all others get a suffix. If another stayed, it
/// would be paired with the wrong document. So as files, `a/b` and `a_b` become `a_b~1` and `a_b`.
pub(super) fn distinct(
    corpus: &Corpus,
    propose: fn(&Document) -> ProposedName,
    losses: &mut Losses,
) -> IdVec<DocumentId, String> {
    let proposals: Vec<ProposedName> = corpus.documents.iter().map(propose).collect();
    let mut key_counts: HashMap<&str, usize> = HashMap::default();
    for proposal in &proposals {
        *key_counts.entry(&proposal.key).or_default() += 1;
    }
    let mut taken_keys = HashSet::default();
    let mut suffix = 0;
    let mut names = IdVec::with_capacity(proposals.len());
    for (document, ProposedName { name, key, likeness }) in corpus.documents.iter().zip(&proposals) {
        let is_unique = key_counts[key.as_str()] == 1;
        let stays = is_unique || (*likeness == Likeness::Same && taken_keys.insert(key));
        if stays {
            names.push(name.clone());
        } else {
            suffix += 1;
            while key_counts.contains_key(format!("{key}~{suffix}").as_str()) {
                suffix += 1;
            }
            names.push(format!("{name}~{suffix}"));
        }
        // A name with a number that reading made up, such as `file#2`, is no loss.
        let had_name = document.name.given || !document.name.text.contains('#');
        if had_name && (!stays || *likeness == Likeness::Changed) {
            losses.add(Feature::Name, 1);
        }
    }
    names
}

/// For each document, a file name without its extension that is safe on every system and stays inside the folder.
pub(super) fn file_stems(corpus: &Corpus, losses: &mut Losses) -> IdVec<DocumentId, String> {
    distinct(corpus, propose_file_stem, losses)
}

fn propose_file_stem(document: &Document) -> ProposedName {
    let plain = document.name.plain();
    let name = safe_file_stem(&plain);
    let without_folders = plain.replace('/', "_");
    let likeness = if name == plain {
        Likeness::Same
    } else if name == without_folders || name.strip_suffix("_0") == Some(&without_folders) {
        Likeness::Equivalent
    } else {
        Likeness::Changed
    };
    // Some systems do not tell cases apart, or the ways to encode a letter.
    let key = name.to_lowercase().nfc().collect();
    ProposedName { name, key, likeness }
}

fn safe_file_stem(name: &str) -> String {
    let shortened = &name[..name.floor_char_boundary(LONGEST_STEM)];
    let mut stem = shortened.trim_start_matches('.').replace(is_unsafe_in_file_name, "_");
    if stem.is_empty() {
        stem.push_str("document");
    }
    // Windows looks at a name up to its first dot, and drops a dot at the end.
    let first_dot = stem.find('.').unwrap_or(stem.len());
    if is_device(&stem[..first_dot]) {
        stem.insert_str(first_dot, "_0");
    }
    if stem.ends_with('.') {
        stem.push_str("_0");
    }
    stem
}

fn is_unsafe_in_file_name(character: char) -> bool {
    !character.is_alphanumeric() && !"-_.+".contains(character)
}

/// Whether Windows reserves the name.
fn is_device(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    match name.strip_prefix("COM").or(name.strip_prefix("LPT")) {
        Some(port) => port.chars().count() == 1 && "0123456789¹²³".contains(port),
        None => matches!(name.as_str(), "CON" | "PRN" | "AUX" | "NUL"),
    }
}
