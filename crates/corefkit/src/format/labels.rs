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

/// What a label usually means. A format with labels of its own decides first, and then falls back on this.
///
/// A label is judged by its words and not by its first letters, or `category` would be cataphora.
pub(super) fn meaning(label: &str) -> Meaning {
    let label = label.trim();
    // Nearly every link has one of these, which spares it being cut into words.
    if is_blank(label)
        || ["coref", "coreference", "anaphoric", "ident"].iter().any(|usual| label.eq_ignore_ascii_case(usual))
    {
        return Meaning::Identity;
    }
    let words = words_of(label);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let has = |stem: &str| words.iter().any(|word| word.starts_with(stem));
    match words[..] {
        ["alternative"] => Meaning::Alternative,
        ["cop"] => Meaning::Other,
        ["appos" | "pred" | "disc"] => Meaning::Identity,
        _ if has("split") || has("bridg") && has("aggr") => Meaning::Member,
        _ if has("bridg") => Meaning::Bridging,
        _ if !begins_with_identity(&words) => Meaning::Unknown,
        _ if words.iter().any(|word| is_among(word, OTHER_RELATIONS)) => Meaning::Other,
        _ if words[1..].iter().all(|&word| is_among(word, KINDS_OF_IDENTITY) || begins_with_identity(&[word])) => {
            Meaning::Identity
        }
        _ => Meaning::Doubtful,
    }
}

/// What the label of a chain or a set means. Being in one is identity, unless the label is known to say otherwise.
pub(super) fn meaning_in_chain(label: &str) -> Meaning {
    match meaning(label) {
        Meaning::Doubtful | Meaning::Unknown => Meaning::Identity,
        known => known,
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

pub(super) fn is_blank(label: &str) -> bool {
    matches!(label.trim(), "" | "*" | "_")
}

fn begins_with_identity(words: &[&str]) -> bool {
    match *words {
        ["ana" | "cata" | "ident", ..] => true,
        ["co", second, ..] => second.starts_with("ref"),
        [first, ..] => {
            let stems = ["coref", "coréf", "identi", "anaph", "anaf", "cataph", "cataf"];
            stems.iter().any(|stem| first.starts_with(stem)) && !first.starts_with("identif")
        }
        [] => false,
    }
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
