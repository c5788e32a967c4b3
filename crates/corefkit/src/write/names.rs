//! The names under which documents are written: valid in the format, distinct, and as near to the given ones as can be.

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use super::losses::{Feature, Losses};
use crate::model::{Corpus, Document};

/// Leaves room for a suffix and an extension in the 255 bytes of a file's name.
const LONGEST_STEM: usize = 200;

/// A name that the format can spell.
pub(super) struct Candidate {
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
/// Where candidates clash, one that is the given name stays and all others get a suffix. If another stayed, it
/// would be paired with the wrong document.
pub(super) fn distinct(corpus: &Corpus, candidate_for: fn(&Document) -> Candidate, losses: &mut Losses) -> Vec<String> {
    let candidates: Vec<Candidate> = corpus.documents.iter().map(candidate_for).collect();
    let mut claims: HashMap<&str, usize> = HashMap::default();
    for candidate in &candidates {
        *claims.entry(&candidate.key).or_default() += 1;
    }
    let mut taken = HashSet::default();
    let mut suffix = 0;
    let mut names = Vec::with_capacity(candidates.len());
    for (document, Candidate { name, key, likeness }) in corpus.documents.iter().zip(&candidates) {
        let stays = claims[key.as_str()] == 1 || *likeness == Likeness::Same && taken.insert(key);
        if stays {
            names.push(name.clone());
        } else {
            suffix += 1;
            while claims.contains_key(format!("{key}~{suffix}").as_str()) {
                suffix += 1;
            }
            names.push(format!("{name}~{suffix}"));
        }
        // A number that reading made up is no name.
        let had_name = document.name.given || !document.name.text.contains('#');
        losses.add(Feature::Name, usize::from(had_name && (!stays || *likeness == Likeness::Changed)));
    }
    names
}

/// For each document, a file name without its extension that is safe on every system and stays inside the folder.
pub(super) fn file_stems(corpus: &Corpus, losses: &mut Losses) -> Vec<String> {
    distinct(corpus, file_stem, losses)
}

fn file_stem(document: &Document) -> Candidate {
    let plain = document.name.plain();
    let shortened = plain[..plain.floor_char_boundary(LONGEST_STEM)].trim_start_matches('.');
    let mut name =
        shortened.replace(|character: char| !character.is_alphanumeric() && !"-_.+".contains(character), "_");
    if name.is_empty() {
        name.push_str("document");
    }
    // Windows looks at a name up to its first dot, and drops a dot at the end.
    let first_dot = name.find('.').unwrap_or(name.len());
    if is_device(&name[..first_dot]) {
        name.insert_str(first_dot, "_0");
    }
    if name.ends_with('.') {
        name.push_str("_0");
    }
    let flat = plain.replace('/', "_");
    let likeness = if name == plain {
        Likeness::Same
    } else if name == flat || name.strip_suffix("_0") == Some(&flat) {
        Likeness::Equivalent
    } else {
        Likeness::Changed
    };
    // Some systems do not tell cases apart, or the ways to encode a letter.
    let key = name.to_lowercase().nfc().collect();
    Candidate { name, key, likeness }
}

/// Whether Windows reserves the name.
fn is_device(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    match name.strip_prefix("COM").or(name.strip_prefix("LPT")) {
        Some(port) => port.chars().count() == 1 && "0123456789¹²³".contains(port),
        None => matches!(name.as_str(), "CON" | "PRN" | "AUX" | "NUL"),
    }
}
