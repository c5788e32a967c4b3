//! Annotations of one document that do not have the same length: cut off, or without words to align them by.

use super::characters::letters;
use crate::diagnostic::{counted, quoted};
use crate::model::{Document, Ending, MentionId, Text, TextKind};
use crate::{Code, Diagnostic, Log, Result};

/// Refuses a document whose file does not show its end, if the other `documents` show it to be cut off or cannot
/// confirm that it is whole.
pub(super) fn check_ending(document: &Document, documents: &[&Document], log: &mut Log) -> Result<()> {
    let has_length = |other: &&&Document| matches!(other.text().kind(), TextKind::Words | TextKind::Unspelled);
    let mut others = documents.iter().filter(|other| !std::ptr::eq(**other, document)).filter(has_length).peekable();
    match &document.provenance.ending {
        Ending::Whole => Ok(()),
        Ending::Missing(problem) => {
            if others.peek().is_some() && others.all(|other| reaches_end_of(document.text(), other.text())) {
                return Ok(());
            }
            log.broken(Diagnostic::clone(problem))
        }
        Ending::Unmarked => {
            let Some(longer) = others.find(|other| goes_on_after(other, document.text())) else { return Ok(()) };
            let name = quoted(&document.name.plain());
            let message = format!("{name} seems to be cut off: its text and its mentions go on at {}", longer.place);
            let place = document.place_of(document.text().node_count().saturating_sub(1));
            log.broken(Diagnostic::new(Code::CutOff, message).at(place).remedy("write or copy the file again"))
        }
    }
}

fn reaches_end_of(text: &Text, other: &Text) -> bool {
    if text.word_count() == other.word_count() || !text.has_words() || !other.has_words() {
        return text.word_count() >= other.word_count();
    }
    letters(text.content()).count() >= letters(other.content()).count()
}

/// Whether `longer` begins with all of `text`, and has a mention after that.
fn goes_on_after(longer: &Document, text: &Text) -> bool {
    let longer_text = longer.text();
    let Some(last) = longer.mentions().last() else { return false };
    if !text.has_words() || !longer_text.has_words() || text.word_count() == longer_text.word_count() {
        return false;
    }
    let before_last = &longer_text.content()[..longer_text.offsets()[last.extent.span().start as usize].start as usize];
    let mut theirs = letters(before_last);
    letters(text.content()).all(|letter| theirs.next() == Some(letter))
}

/// The mentions of a document without words that lie beyond the end of `reference`, with which it pairs by position.
pub(super) fn outside_mentions(document: &Document, reference: &Document, log: &mut Log) -> Result<Vec<MentionId>> {
    let text = document.text();
    let length = reference.text().word_count();
    if reference.text().kind() == TextKind::Absent || text.kind() == TextKind::Names {
        return Ok(Vec::new());
    }
    if text.kind() == TextKind::Unspelled && text.word_count() != length {
        check_unequal(document, reference, log)?;
    }
    let first_beyond = if text.kind() == TextKind::Unspelled { text.words().nth(length as usize) } else { None };
    let end = first_beyond.unwrap_or(length.max(text.node_count()));
    let mut outside = Vec::new();
    for (id, mention) in (0..).zip(document.mentions()).filter(|(_, mention)| mention.extent.span().end > end) {
        let span = text.quote(&mention.extent);
        let words = counted(length as usize, "word");
        let message = format!("the span {span} is outside the text, which has {words} at {}", reference.place);
        let problem = Diagnostic::new(Code::Span, message).at(document.place.on_line(mention.line));
        log.broken(problem.remedy("check that both count the same words; --spans says how JSON counts"))?;
        outside.push(id);
    }
    Ok(outside)
}

/// One token more or less would move every later mention, and without words nothing shows where it is. So unequal
/// texts pair only if the shorter plainly is the beginning of the longer, as where a system leaves out a text's end.
fn check_unequal(document: &Document, reference: &Document, log: &mut Log) -> Result<()> {
    let name = quoted(&document.name.plain());
    let tokens = counted(document.text().word_count() as usize, "token");
    let message = format!("{name} has {tokens}, but {} at {}", reference.text().word_count(), reference.place);
    let problem = |message| Diagnostic::new(Code::TextDiffers, message).at(document.place.clone());
    if is_beginning_of(document, reference) || is_beginning_of(reference, document) {
        let problem = problem(format!("{message}; the shorter is taken for the beginning of the longer"));
        log.warn(problem.remedy("write the words in both files, so that they can be aligned"));
        return Ok(());
    }
    let problem = problem(format!("{message}, and no words to show where they differ"));
    log.broken(problem.remedy("write the words in both files, or name their column as in --columns word=1"))
}

/// Whether `shorter` has the first sentences of `longer`, or else its last mentions are at the same places.
fn is_beginning_of(shorter: &Document, longer: &Document) -> bool {
    /// The last mentions that are looked for. Half of them must be found.
    const LAST: usize = 6;

    let (text, longer_text) = (shorter.text(), longer.text());
    if text.word_count() > longer_text.word_count() {
        return false;
    }
    if text.sentences().len() > 1 && longer_text.sentences().len() > 1 {
        return text.sentences().zip(longer_text.sentences()).all(|(ours, theirs)| ours == theirs);
    }
    let last = &(**shorter.mentions())[shorter.mentions().len().saturating_sub(LAST)..];
    let is_found = |extent| longer.mentions().binary_search_by(|mention| mention.extent.cmp(extent)).is_ok();
    2 * last.iter().filter(|mention| is_found(&mention.extent)).count() >= last.len()
}
