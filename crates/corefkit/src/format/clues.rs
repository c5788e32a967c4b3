//! What names and unread text give away.

use foldhash::HashSet;

/// A number this long is taken for a year, and not for an entity.
const YEAR_DIGITS: usize = 4;

/// What stands next to an entity's number.
const MARKS: [char; 11] = ['[', ']', '(', ')', '<', '>', '{', '}', '|', '#', '"'];

/// The words of a name in lower case: `anaphoric_bridging`, `Anaphoric-Bridging` and `anaphoricBridging` are alike.
pub(super) fn words_of(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut follows_lower_case = false;
    for character in name.chars() {
        let begins_word = follows_lower_case && character.is_uppercase();
        if (begins_word || !character.is_alphabetic()) && !word.is_empty() {
            words.push(std::mem::take(&mut word));
        }
        if character.is_alphabetic() {
            word.extend(character.to_lowercase());
        }
        follows_lower_case = character.is_lowercase();
    }
    if !word.is_empty() {
        words.push(word);
    }
    words
}

/// Whether one of the words of `name` begins with one of `stems`.
pub(super) fn has_word_from(name: &str, stems: &[&str]) -> bool {
    words_of(name).iter().any(|word| stems.iter().any(|stem| word.starts_with(stem)))
}

/// Whether a text seems to have entities marked in it, in whatever notation.
///
/// All of them put a number next to a bracket, a bar or a quote, as in `[1 Ann]`, `(#cluster_0)` or `<m id="3">`.
/// Entities are numbered from 0 or 1, and their numbers come again, which is seldom so with years and pages.
pub(super) fn has_entity_marks(text: &str) -> bool {
    let mut marked_numbers = HashSet::default();
    let mut rest = text;
    while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
        let (before, from_number) = rest.split_at(start);
        let after = from_number.trim_start_matches(|character: char| character.is_ascii_digit());
        let number = &from_number[..from_number.len() - after.len()];
        let is_marked = before.trim_end().ends_with(MARKS) || after.trim_start().starts_with(MARKS);
        if is_marked && number.len() < YEAR_DIGITS {
            let is_repeated = !marked_numbers.insert(number);
            let has_first = marked_numbers.contains("0") || marked_numbers.contains("1");
            if is_repeated || (has_first && marked_numbers.len() > 1) {
                return true;
            }
        }
        rest = after;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_cut_at_signs_and_capitals() {
        assert_eq!(words_of("nearIdentity"), ["near", "identity"]);
        assert_eq!(words_of("COREF:part-of_2"), ["coref", "part", "of"]);
    }

    #[test]
    fn marks_are_told_from_prose() {
        for marked in [
            "[7 Ann] left [7 her] hat",
            "[1 Ann] left [2 a hat]",
            "[Ann](#cluster_0) and [she](#cluster_0)",
            "<m> a | 0 </m> <m> b | 0",
        ] {
            assert!(has_entity_marks(marked), "{marked}");
        }
        assert!(!has_entity_marks("In 1999, Ann (who was 12 then) left [sic]."));
        assert!(!has_entity_marks("Dickens (1859), ch. [3], and Eliot (1859), ch. [4]"));
    }
}
