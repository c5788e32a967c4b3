//! Counts, lists and quotes as messages and tables word them.

use crate::Choice;

/// `count` with its noun, as in "1 word" and "2,500 words".
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 {
        return format!("1 {noun}");
    }
    match noun.strip_suffix("ity") {
        Some(stem) => format!("{} {stem}ities", grouped(count)),
        None => format!("{} {noun}s", grouped(count)),
    }
}

/// A count with commas between its thousands.
pub fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// Text from the input, in backticks and short enough for a message.
pub fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 70;

    let text = text.trim();
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("`{}…`", text[..cut].replace('\n', " ")),
        None => format!("`{}`", text.replace('\n', " ")),
    }
}

/// Items as running text, as in "a, b and c". Of many, only the first few are named.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    const NAMED: usize = 8;

    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > NAMED + 1 {
        let more = items.len() - NAMED;
        items.truncate(NAMED);
        items.push(format!("{} more", grouped(more)));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// A value's name as running text.
pub fn words(choice: impl Choice) -> String {
    spaced(choice.name())
}

/// A name such as `one_entity` as running text.
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}
