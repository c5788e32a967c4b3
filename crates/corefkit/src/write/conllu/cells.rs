//! What the UD validator allows in a cell, at its second level.

use std::borrow::Cow;

use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc, is_nfc_quick};

use crate::format::notation::is_space;
use crate::write::strings::{split_at_each, split_once_at};

/// The first combining character. Text without any from here on is in NFC.
const FIRST_COMBINING: char = '\u{300}';

/// In UTF-8, the characters before [`FIRST_COMBINING`] have only bytes below this one.
pub(super) const FIRST_COMBINING_BYTE: u8 = 0xCC;

/// Whether `value` may be a form, a lemma or MISC, which can have single spaces inside.
#[inline]
pub(super) fn is_text(value: &str) -> bool {
    !value.is_empty() && (is_graphic_ascii(value) || is_clean(value))
}

/// Most cells are, and then need no look at each character.
#[inline]
fn is_graphic_ascii(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_graphic())
}

/// Whether `value` is in NFC, has no forbidden character, and has white space only singly and inside.
fn is_clean(value: &str) -> bool {
    let mut follows_space = true;
    let mut may_compose = false;
    for character in value.chars() {
        let is_forbidden = matches!(character, '\t' | '\n' | '\r' | char::REPLACEMENT_CHARACTER);
        if is_forbidden || (follows_space && is_space(character)) {
            return false;
        }
        follows_space = is_space(character);
        may_compose |= character >= FIRST_COMBINING;
    }
    !follows_space && (!may_compose || is_nfc(value))
}

/// Whether `value` may be in a column that allows no white space.
#[inline]
pub(super) fn is_word(value: &str) -> bool {
    !value.is_empty() && (is_graphic_ascii(value) || (!value.contains(is_space) && is_clean(value)))
}

/// The nearest thing to `value` that [`is_text`].
pub(super) fn as_text(value: &str) -> Cow<'_, str> {
    if is_text(value) {
        return value.into();
    }
    let words: Vec<&str> = value.split(is_space).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "_".into() } else { normalized(&words.join(" ")).into_owned().into() }
}

/// `line` in NFC, and without the character that the validator takes for broken UTF-8.
pub(super) fn normalized(line: &str) -> Cow<'_, str> {
    let is_latin = line.is_ascii() || line.bytes().all(|byte| byte < FIRST_COMBINING_BYTE);
    if is_latin || (is_nfc(line) && !line.contains(char::REPLACEMENT_CHARACTER)) {
        return line.into();
    }
    line.replace(char::REPLACEMENT_CHARACTER, "?").nfc().collect()
}

/// Whether text stays in NFC when `word` follows it without a space.
pub(super) fn may_follow_directly(word: &str) -> bool {
    word.chars().next().is_some_and(|first| {
        canonical_combining_class(first) == 0 && is_nfc_quick([first].into_iter()) == IsNormalized::Yes
    })
}

#[rustfmt::skip]
pub(super) fn is_upos(tag: &str) -> bool {
    matches!(
        tag,
        "ADJ" | "ADP" | "ADV" | "AUX" | "CCONJ" | "DET" | "INTJ" | "NOUN" | "NUM" | "PART" | "PRON" | "PROPN" | "PUNCT"
        | "SCONJ" | "SYM" | "VERB" | "X"
    )
}

#[rustfmt::skip]
fn is_universal_relation(relation: &str) -> bool {
    matches!(
        relation,
        "acl" | "advcl" | "advmod" | "amod" | "appos" | "aux" | "case" | "cc" | "ccomp" | "clf" | "compound" | "conj"
        | "cop" | "csubj" | "dep" | "det" | "discourse" | "dislocated" | "expl" | "fixed" | "flat" | "goeswith" | "iobj"
        | "list" | "mark" | "nmod" | "nsubj" | "nummod" | "obj" | "obl" | "orphan" | "parataxis" | "punct"
        | "reparandum" | "root" | "vocative" | "xcomp"
    )
}

fn is_lowercase(value: &str) -> bool {
    !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// As in `nmod:poss`.
pub(super) fn is_relation(relation: &str) -> bool {
    match split_once_at(relation, b':') {
        Some((universal, subtype)) => is_universal_relation(universal) && is_lowercase(subtype),
        None => is_universal_relation(relation),
    }
}

/// As in `obl:arg:na_základě:gen`.
pub(super) fn is_enhanced_relation(relation: &str) -> bool {
    match split_once_at(relation, b':') {
        Some((base, extension)) => is_enhanced_base(base) && is_enhanced_extension(extension),
        None => is_enhanced_base(relation),
    }
}

fn is_enhanced_base(relation: &str) -> bool {
    is_universal_relation(relation) || relation == "ref"
}

/// A subtype, a marker and a case, any of which may be missing. A subtype and a case would also pass for markers.
fn is_enhanced_extension(extension: &str) -> bool {
    let Some((first, rest)) = split_once_at(extension, b':') else { return is_marker(extension) };
    match split_once_at(rest, b':') {
        Some((marker, case)) => is_lowercase(first) && is_marker(marker) && is_lowercase(case),
        None => (is_lowercase(first) && is_marker(rest)) || (is_marker(first) && is_lowercase(rest)),
    }
}

/// Words without capitals in any script, joined by `_`.
fn is_marker(marker: &str) -> bool {
    is_lowercase(marker) || (is_nfc(marker) && split_at_each(marker, b'_').all(is_in_small_letters))
}

fn is_in_small_letters(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|character| is_small_letter(character) || is_combining_mark(character))
}

fn is_small_letter(character: char) -> bool {
    character.is_alphabetic() && !character.is_uppercase() && !character.is_numeric()
}
