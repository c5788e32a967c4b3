//! What the label of a link says.

use super::clues::words_of;
use crate::model::Meaning;

/// Words that make a label mean something else than identity, whatever else it has: `anaphoric_part_of`.
const OTHER_RELATIONS: &str = "part whole element subset superset assoc associative metonymy metonymic meronymy sense \
                               contrast near quasi partial non not no";

/// Words that only say which kind of identity a link is, or that it is a link: `coref_pronoun`.
const KINDS_OF_IDENTITY: &str = "ref reference referent referential link links rel relation relations chain to of with \
                                 strict exact full direct same entity event mention pronoun pronominal pron nominal \
                                 noun np name proper reflexive relative zero appos apposition pred predicative poss \
                                 possessive demonstrative definite";

/// Nearly every link has one of these labels, or none.
const COMMON_LABELS: [&str; 4] = ["coref", "coreference", "anaphoric", "ident"];

/// How the words for identity begin, in the languages of the known corpora.
const IDENTITY_STEMS: [&str; 7] = ["coref", "coréf", "identi", "anaph", "anaf", "cataph", "cataf"];

/// What a label usually means. A format with labels of its own decides first, and then falls back on this.
///
/// A label is judged by its words and not by its first letters, or `category` would be cataphora.
pub(super) fn meaning(label: &str) -> Meaning {
    let label = label.trim();
    // This spares nearly every label being cut into words.
    if is_blank(label) || COMMON_LABELS.iter().any(|common| label.eq_ignore_ascii_case(common)) {
        return Meaning::Identity;
    }
    let words = words_of(label);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[..] {
        ["alternative"] => Meaning::Alternative,
        ["cop"] => Meaning::Other,
        ["appos" | "pred" | "disc"] => Meaning::Identity,
        _ => meaning_of_words(&words),
    }
}

fn meaning_of_words(words: &[&str]) -> Meaning {
    let is_bridging = has_stem(words, "bridg");
    // GUM calls a split antecedent `bridge:aggr`.
    if has_stem(words, "split") || (is_bridging && has_stem(words, "aggr")) {
        return Meaning::Member;
    }
    if is_bridging {
        return Meaning::Bridging;
    }
    if !begins_with_identity(words) {
        return Meaning::Unknown;
    }
    if words.iter().any(|word| is_among(word, OTHER_RELATIONS)) {
        return Meaning::Other;
    }
    if words.iter().skip(1).all(|word| agrees_with_identity(word)) { Meaning::Identity } else { Meaning::Doubtful }
}

/// What the label of a chain or a set means. Being in one is identity, unless the label is known to say otherwise.
pub(super) fn meaning_in_chain(label: &str) -> Meaning {
    match meaning(label) {
        Meaning::Doubtful | Meaning::Unknown => Meaning::Identity,
        known => known,
    }
}

pub(super) fn is_blank(label: &str) -> bool {
    matches!(label.trim(), "" | "*" | "_")
}

fn has_stem(words: &[&str], stem: &str) -> bool {
    words.iter().any(|word| word.starts_with(stem))
}

/// `list` has a space between its words.
fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn begins_with_identity(words: &[&str]) -> bool {
    match *words {
        ["co", second, ..] => second.starts_with("ref"),
        [first, ..] => names_identity(first),
        [] => false,
    }
}

fn names_identity(word: &str) -> bool {
    let has_identity_stem = IDENTITY_STEMS.iter().any(|stem| word.starts_with(stem));
    matches!(word, "ana" | "cata" | "ident") || (has_identity_stem && !word.starts_with("identif"))
}

/// Whether a label that begins with identity still means that with `word` added.
fn agrees_with_identity(word: &str) -> bool {
    is_among(word, KINDS_OF_IDENTITY) || names_identity(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_means_what_all_its_words_say() {
        let cases = [
            (
                Meaning::Identity,
                "COREF Coreferential co-reference ana Cataphoric identity IDENT coref_pronoun Coref_poss appos *",
            ),
            (Meaning::Bridging, "bridge Bridging anaphoric_bridging corefBridge"),
            (Meaning::Member, "Split_antecedent anaphoric-split bridge:aggr"),
            (Meaning::Other, "cop anaphoric_part_of identity-of-sense coref_near"),
            (Meaning::Doubtful, "coref:set_member Coref_set anaphoric_indirect coref_false"),
            (Meaning::Unknown, "category analogy identifier catalyst near-identity non-coref same"),
        ];
        for (expected, labels) in cases {
            for label in labels.split(' ') {
                assert_eq!(meaning(label), expected, "{label}");
            }
        }
    }
}
