//! Tells the line breaks that an author meant from those that only keep the lines short.

/// Verse is seldom this many characters wide, and prose is seldom wrapped at fewer.
const WIDER_THAN_VERSE: usize = 56;

/// What a line that is complete ends in, apart from closing quotes and brackets.
const FINAL_MARKS: [char; 13] = ['.', '!', '?', ':', ';', '…', '。', '！', '？', '؟', '۔', '।', '׃'];

/// `content` with spaces for the line breaks that only wrap a paragraph, so that every byte keeps its place.
///
/// A text is wrapped if more than a third of the lines that another follows run on. Even then, a line of
/// less than half the width ends where it was meant to, as a heading does.
pub fn unwrapped(content: &str) -> String {
    let lines = lines_with_ends(content);
    let width = usual_width(&lines);
    let is_wrapped = is_wrapped(&lines, width);
    let mut unwrapped = String::with_capacity(content.len());
    for (number, line) in lines.iter().enumerate() {
        let is_followed = lines.get(number + 1).is_some_and(|next| !is_blank(next));
        if is_wrapped && is_followed && !is_blank(line) && 2 * width_of(line) >= width {
            unwrapped.push_str(&line.replace(['\r', '\n'], " "));
        } else {
            unwrapped.push_str(line);
        }
    }
    unwrapped
}

/// Lines end in LF, in CR LF or, in a text without any LF, in CR.
fn lines_with_ends(content: &str) -> Vec<&str> {
    let line_end = if content.contains('\n') { '\n' } else { '\r' };
    content.split_inclusive(line_end).collect()
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn width_of(line: &str) -> usize {
    line.trim_end().chars().count()
}

/// The width that nine lines in ten keep to. A few may be longer, for a web address or a table.
fn usual_width(lines: &[&str]) -> usize {
    let mut widths: Vec<usize> = lines.iter().filter(|line| !is_blank(line)).map(|line| width_of(line)).collect();
    widths.sort_unstable();
    widths.get(widths.len() * 9 / 10).copied().unwrap_or(0)
}

fn is_wrapped(lines: &[&str], width: usize) -> bool {
    let mut followed = 0;
    let mut running_on = 0;
    for [line, next] in lines.array_windows() {
        if !is_blank(line) && !is_blank(next) {
            followed += 1;
            running_on += usize::from(runs_on(line, next, width));
        }
    }
    3 * running_on > followed
}

/// Whether a line is nearly full, and stops in the middle of a sentence.
fn runs_on(line: &str, next: &str, width: usize) -> bool {
    let is_full = 4 * width_of(line) >= 3 * width;
    let mut last_signs = line.chars().rev().take_while(|character| !character.is_alphanumeric());
    let is_complete = last_signs.any(|sign| FINAL_MARKS.contains(&sign));
    let may_be_verse = width_of(line) < WIDER_THAN_VERSE && next.trim_start().starts_with(char::is_uppercase);
    is_full && !is_complete && !may_be_verse
}
