//! Numbers, names and text from the input, as reports show them.

// Reports word counts and lists as the library's messages do.
pub(crate) use corefkit::internal::{counted, grouped, listed, quoted, spaced, words};

/// A fraction as a percentage with two decimals, and no sign on a zero.
pub(crate) fn percent(fraction: f64) -> String {
    let rounds_to_zero = fraction.abs() < 5e-5;
    format!("{:.2}", if rounds_to_zero { 0.0 } else { 100.0 * fraction })
}

/// `25 mentions`, or `24 of 25 mentions` if one is left out.
pub(crate) fn written_mentions(all: usize, left_out: usize) -> String {
    let mentions = counted(all, "mention");
    if left_out == 0 { mentions } else { format!("{} of {mentions}", grouped(all - left_out)) }
}

/// `text` with a visible stand-in for each character that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_character).collect()
}

fn printable_character(character: char) -> char {
    let is_tab_or_line_end = matches!(character, '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}');
    let changes_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if is_tab_or_line_end {
        ' '
    } else if changes_direction || character.is_control() {
        char::REPLACEMENT_CHARACTER
    } else {
        character
    }
}
