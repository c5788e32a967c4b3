//! What the UD validator allows in a cell, at its second level.

use std::borrow::Cow;
use std::cmp::Ordering;

use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc, is_nfc_quick};

use crate::format::notation::is_space;

/// Whether `value` may be a form, a lemma or MISC, which can have single spaces inside.
#[inline]
pub(super) fn is_text(value: &str) -> bool {
    !value.is_empty() && (is_graphic_ascii(value) || is_clean(value))
}

#[inline]
fn is_graphic_ascii(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_graphic())
}

fn is_clean(value: &str) -> bool {
    let mut follows_space = true;
    let mut may_compose = false;
    for character in value.chars() {
        let is_forbidden = matches!(character, '\t' | '\n' | '\r' | char::REPLACEMENT_CHARACTER);
        if is_forbidden || follows_space && is_space(character) {
            return false;
        }
        follows_space = is_space(character);
        may_compose |= character >= '\u{300}';
    }
    !follows_space && (!may_compose || is_nfc(value))
}

/// Whether `value` may be in a column that allows no white space.
#[inline]
pub(super) fn is_word(value: &str) -> bool {
    !value.is_empty() && (is_graphic_ascii(value) || !value.contains(is_space) && is_clean(value))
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
    if line.chars().all(|character| character < '\u{300}') || is_nfc(line) && !line.contains('\u{fffd}') {
        return line.into();
    }
    line.replace('\u{fffd}', "?").nfc().collect()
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

/// Splits at the first `divider`. Cells are too short for the search of `split_once` to pay.
pub(super) fn split_at(value: &str, divider: u8) -> Option<(&str, &str)> {
    let at = value.bytes().position(|byte| byte == divider)?;
    Some((&value[..at], &value[at + 1..]))
}

/// As in `nmod:poss`.
pub(super) fn is_relation(relation: &str) -> bool {
    match split_at(relation, b':') {
        Some((universal, subtype)) => is_universal_relation(universal) && is_lowercase(subtype),
        None => is_universal_relation(relation),
    }
}

/// As in `obl:arg:na_základě:gen`: a subtype, a marker and a case may follow, each of which may be missing.
pub(super) fn is_enhanced_relation(relation: &str) -> bool {
    let Some((universal, rest)) = split_at(relation, b':') else {
        return is_universal_relation(relation) || relation == "ref";
    };
    let mut pieces = rest.split([':']);
    let is_rest_valid = match [pieces.next(), pieces.next(), pieces.next(), pieces.next()] {
        [Some(a), None, ..] => is_marker(a),
        [Some(a), Some(b), None, _] => is_lowercase(a) && is_marker(b) || is_marker(a) && is_lowercase(b),
        [Some(subtype), Some(marker), Some(case), None] => {
            is_lowercase(subtype) && is_marker(marker) && is_lowercase(case)
        }
        _ => false,
    };
    is_rest_valid && (is_universal_relation(universal) || universal == "ref")
}

/// Words without capitals in any script, joined by `_`.
fn is_marker(marker: &str) -> bool {
    is_lowercase(marker)
        || is_nfc(marker) && marker.split('_').all(|word| !word.is_empty() && word.chars().all(is_small_letter))
}

fn is_small_letter(character: char) -> bool {
    character.is_alphabetic() && !character.is_uppercase() && !character.is_numeric() || is_combining_mark(character)
}

/// `features` as FEATS, if they are valid once they are sorted.
pub(super) fn sorted_features(features: &str) -> Option<String> {
    let mut items: Vec<&str> = features.split('|').collect();
    items.sort_by(|a, b| compare_ignoring_case(a, b));
    let sorted = items.join("|");
    are_features(&sorted).then_some(sorted)
}

/// As in `Case=Acc,Dat|Number[psor]=Sing`, with names and values in order and none twice.
pub(super) fn are_features(features: &str) -> bool {
    let mut previous_name = "";
    let mut previous = "";
    for feature in features.split(['|']) {
        let Some((name, values)) = split_at(feature, b'=') else { return false };
        let is_in_order = name != previous_name && compare_ignoring_case(previous, feature).is_le();
        if !is_in_order || !is_feature_name(name) || !are_feature_values(values) {
            return false;
        }
        previous_name = name;
        previous = feature;
    }
    true
}

fn is_feature_name(name: &str) -> bool {
    let (name, is_layer_valid) = match name.strip_suffix(']').and_then(|name| split_at(name, b'[')) {
        Some((name, layer)) => {
            (name, !layer.is_empty() && layer.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()))
        }
        None => (name, true),
    };
    is_layer_valid && is_feature_value(name) && name.as_bytes()[0].is_ascii_uppercase()
}

fn are_feature_values(values: &str) -> bool {
    is_feature_value(values)
        || values.split(',').all(is_feature_value)
            && values.split(',').is_sorted_by(|a, b| compare_ignoring_case(a, b).is_lt())
}

fn is_feature_value(value: &str) -> bool {
    value.bytes().next().is_some_and(|first| !first.is_ascii_lowercase())
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn compare_ignoring_case(a: &str, b: &str) -> Ordering {
    a.bytes().map(|byte| byte.to_ascii_lowercase()).cmp(b.bytes().map(|byte| byte.to_ascii_lowercase()))
}
