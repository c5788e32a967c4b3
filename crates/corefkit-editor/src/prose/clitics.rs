//! Words such as `Ann's` and `l'homme`, of which a mention usually takes only one side of the apostrophe.
//!
//! They stay one word in the output until a mention needs a part. But selections snap to the parts, and the learner
//! reads them as two words. `didn't` and `O'Brien` have no such parts.

pub const APOSTROPHES: [char; 2] = ['\'', '’'];

/// What English puts after an apostrophe.
const ENDINGS: [&str; 6] = ["s", "m", "d", "ll", "re", "ve"];

/// What French, Italian and Catalan put before one.
const ELISIONS: [&str; 18] = [
    "l", "d", "j", "m", "n", "s", "t", "c", "qu", "jusqu", "lorsqu", "puisqu", "un", "all", "dall", "dell", "nell",
    "sull",
];

/// Whether `word` is such as `'s`.
pub fn is_ending(word: &str) -> bool {
    word.strip_prefix(APOSTROPHES).is_some_and(|letters| is_among(letters, &ENDINGS))
}

/// The byte at which `word` falls into two parts, if it does.
pub fn seam(word: &str) -> Option<usize> {
    let (before, apostrophe) = word.match_indices(APOSTROPHES).next()?;
    let after = before + apostrophe.len();
    let last = word.rfind(APOSTROPHES)?;
    if last > 0 && is_ending(&word[last..]) {
        return Some(last);
    }
    (after < word.len() && is_among(&word[..before], &ELISIONS)).then_some(after)
}

fn is_among(letters: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(letters))
}

#[cfg(test)]
mod tests {
    use super::seam;

    #[test]
    fn only_endings_and_elisions_come_off() {
        let words = ["Ann's", "I’m", "l'homme", "O'Brien's", "didn't", "O'Brien", "'s", "l'", "Ann"];
        let parts: Vec<_> = words.iter().filter_map(|word| Some(word.split_at(seam(word)?))).collect();
        assert_eq!(parts, [("Ann", "'s"), ("I", "’m"), ("l'", "homme"), ("O'Brien", "'s")]);
    }
}
