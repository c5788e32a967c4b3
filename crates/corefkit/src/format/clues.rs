//! What names and unread text give away.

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
/// All of them put a number next to a bracket, a bar or a quote, as in `[1 Ann]`, `(#cluster_0)` or `<m id="3">`, and
/// do so for two mentions at least.
pub(super) fn has_entity_marks(text: &str) -> bool {
    let is_mark = |byte: &u8| b"[]()<>{}|#\"".contains(byte);
    let mut visible = text.bytes().filter(|byte| *byte != b' ').peekable();
    let mut marked_numbers = 0;
    let mut previous = b' ';
    while let Some(byte) = visible.next() {
        if byte.is_ascii_digit() {
            while visible.next_if(u8::is_ascii_digit).is_some() {}
            if is_mark(&previous) || visible.peek().is_some_and(is_mark) {
                marked_numbers += 1;
            }
            if marked_numbers == 2 {
                return true;
            }
        }
        previous = byte;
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
        for marked in
            ["[1 Ann] left [1 her] hat", "[Ann](#cluster_0) and [she](#cluster_0)", "<m> a | 0 </m> <m> b | 0"]
        {
            assert!(has_entity_marks(marked), "{marked}");
        }
        assert!(!has_entity_marks("In 1999, Ann (who was 12 then) left [sic]."));
    }
}
