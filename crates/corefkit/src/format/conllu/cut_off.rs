//! Notices a file that ends in the middle of a sentence.
//!
//! A blank line should end the last sentence, but many whole files lack it. So there must also be a sign that the
//! sentence goes on: a parent beyond its last word, or more words in its `# text`.

use super::columns::{COLUMN_COUNT, FORM, HEAD, ID};
use crate::format::row::{Row, rows};
use crate::source::Source;
use crate::{Code, Log, Result};

/// The bytes at the end of the file in which the last sentence is looked for.
const TAIL_BYTES: usize = 1 << 15;

pub(super) fn check(source: &Source, log: &mut Log) -> Result<()> {
    let sentence = unclosed_sentence(source);
    if let Some(last) = sentence.last()
        && goes_on_after(last, &sentence)
    {
        let message = "the last sentence is not whole: the file seems to be cut off";
        let problem = source.problem(Code::CutOff, last.text(), message);
        log.broken(problem.remedy("if it is whole, end the file with a blank line"))?;
    }
    Ok(())
}

/// The rows of the last sentence, with its comments. There are none if a blank line follows it.
fn unclosed_sentence<'a>(source: &'a Source) -> Vec<Row<'a>> {
    let text = source.text();
    let trailing_space = &text[text.trim_end().len()..];
    if source.count_lines(trailing_space) > 1 {
        return Vec::new();
    }
    let tail_start = source.line_start(text.floor_char_boundary(text.len().saturating_sub(TAIL_BYTES)));
    let mut sentence = Vec::new();
    for row in rows(source, text[tail_start..].trim_end(), 0) {
        if row.is_blank() {
            sentence.clear();
        } else {
            sentence.push(row);
        }
    }
    sentence
}

/// Whether `last` is a word, and something in its `sentence` points beyond it.
fn goes_on_after(last: &Row, sentence: &[Row]) -> bool {
    if !last.is_token() || last.width() != COLUMN_COUNT {
        return false;
    }
    let Ok(last_id) = last.cell(ID).parse::<u32>() else { return false };
    let mut tokens = sentence.iter().filter(|row| row.is_token());
    if tokens.any(|row| row.cell(HEAD).parse::<u32>().is_ok_and(|parent| parent > last_id)) {
        return true;
    }
    let Some(text) = sentence.iter().find_map(|row| row.directive("text =")) else { return false };
    // The text does not spell a word that is masked, or that is part of a multiword token such as `3-4`.
    let form = last.cell(FORM);
    let range_end = format!("-{last_id}");
    if form == "_" || sentence.iter().any(|row| row.cell(ID).ends_with(&range_end)) {
        return false;
    }
    text.contains(form) && !text.ends_with(form)
}
