//! Annotations of one document that do not have the same length: cut off, or without words to align them by.

use super::characters::letters;
use crate::diagnostic::{counted, quoted};
use crate::model::{Document, Ending, Extent, MentionId, Text, TextKind};
use crate::{Code, Diagnostic, Id, Log, Result};

/// So many of the last mentions of a text are looked for in a longer one, to tell whether it is the beginning of that.
const LAST_MENTIONS: usize = 6;

/// Refuses a document whose file does not show its end, if the other `documents` show it to be cut off or cannot
/// confirm that it is whole.
pub(super) fn check_ending(document: &Document, documents: &[&Document], log: &mut Log) -> Result<()> {
    let mut others = documents.iter().filter(|&&other| !std::ptr::eq(other, document) && has_length(other)).peekable();
    match &document.provenance.ending {
        Ending::Whole => Ok(()),
        Ending::Missing(problem) => {
            let has_others = others.peek().is_some();
            if has_others && others.all(|other| reaches_end_of(document.text(), other.text())) {
                return Ok(());
            }
            log.broken(Diagnostic::clone(problem))
        }
        Ending::Unmarked => {
            let Some(longer) = others.find(|other| goes_on_after(other, document.text())) else { return Ok(()) };
            let name = quoted(&document.name.plain());
            let message = format!("{name} seems to be cut off: its text and its mentions go on at {}", longer.place);
            let problem = Diagnostic::new(Code::CutOff, message).at(document.place_of_last_node());
            log.broken(problem.remedy("write or copy the file again"))
        }
    }
}

fn has_length(document: &Document) -> bool {
    matches!(document.text().kind(), TextKind::Words | TextKind::Unspelled)
}

/// Whether `text` is at least as long as `other`: in letters if they may be tokenised differently, and else in words.
fn reaches_end_of(text: &Text, other: &Text) -> bool {
    if text.word_count() == other.word_count() || !text.has_words() || !other.has_words() {
        return text.word_count() >= other.word_count();
    }
    letters(text.content()).count() >= letters(other.content()).count()
}

/// Whether `longer` begins with all of `text`, and has a mention after that.
fn goes_on_after(longer: &Document, text: &Text) -> bool {
    let longer_text = longer.text();
    let Some(last_mention) = longer.mentions().last() else { return false };
    if !text.has_words() || !longer_text.has_words() || text.word_count() == longer_text.word_count() {
        return false;
    }
    let last_start = longer_text.bytes_of(last_mention.extent.span().first()).start;
    let mut before_last_mention = letters(&longer_text.content()[..last_start as usize]);
    letters(text.content()).all(|letter| before_last_mention.next() == Some(letter))
}

/// The mentions that lie beyond the end of `reference`, in order.
///
/// Only a document without words can have such, since it pairs with the reference by position.
pub(super) fn outside_mentions(document: &Document, reference: &Document, log: &mut Log) -> Result<Vec<MentionId>> {
    let text = document.text();
    if matches!(text.kind(), TextKind::Words | TextKind::Names) || reference.text().kind() == TextKind::Absent {
        return Ok(Vec::new());
    }
    let word_count = reference.text().word_count();
    if text.kind() == TextKind::Unspelled && text.word_count() != word_count {
        check_unequal_lengths(document, reference, log)?;
    }
    let end = end_of_first_words(text, word_count);
    let mut outside = Vec::new();
    for (id, mention) in document.mentions().with_ids() {
        if mention.extent.span().end > end {
            let span = text.quote(&mention.extent);
            let words = counted(word_count as usize, "word");
            let message = format!("the span {span} is outside the text, which has {words} at {}", reference.place);
            let problem = Diagnostic::new(Code::Span, message).at(document.place.on_line(mention.line));
            log.broken(problem.remedy("check that both count the same words; option `spans` says how JSON counts"))?;
            outside.push(id);
        }
    }
    Ok(outside)
}

/// How far a span of `text` may go without taking in more than the first `word_count` words.
fn end_of_first_words(text: &Text, word_count: u32) -> u32 {
    if text.kind() == TextKind::Unspelled
        && let Some(first_word_beyond) = text.words().nth(word_count as usize)
    {
        return first_word_beyond.number();
    }
    word_count.max(text.node_count())
}

/// One token more or less would move every later mention, and without words nothing shows where it is. So unequal
/// texts pair only if the shorter plainly is the beginning of the longer, as where a system leaves out a text's end.
fn check_unequal_lengths(document: &Document, reference: &Document, log: &mut Log) -> Result<()> {
    let name = quoted(&document.name.plain());
    let tokens = counted(document.text().word_count() as usize, "token");
    let lengths = format!("{name} has {tokens}, but {} at {}", reference.text().word_count(), reference.place);
    if is_beginning_of(document, reference) || is_beginning_of(reference, document) {
        let message = format!("{lengths}; the shorter is assumed to be the beginning of the longer");
        let problem = Diagnostic::new(Code::TextDiffers, message).at(document.place.clone());
        log.warn(problem.remedy("write the words in both files, so that they can be aligned"));
        return Ok(());
    }
    let message = format!("{lengths}, and no words to show where they differ");
    let problem = Diagnostic::new(Code::TextDiffers, message).at(document.place.clone());
    log.broken(problem.remedy("write the words in both files, or name their column as in option `columns = word=1`"))
}

/// Whether `shorter` has the first sentences of `longer`. If one of them is not divided into sentences, half of the
/// last mentions of `shorter` must be at the same places in `longer`.
fn is_beginning_of(shorter: &Document, longer: &Document) -> bool {
    if shorter.text().word_count() > longer.text().word_count() {
        return false;
    }
    let sentences = shorter.text().sentences();
    let longer_sentences = longer.text().sentences();
    if sentences.len() > 1 && longer_sentences.len() > 1 {
        return sentences.zip(longer_sentences).all(|(a, b)| a == b);
    }
    let last_mentions = shorter.mentions().iter().rev().take(LAST_MENTIONS);
    let sought = last_mentions.len();
    let found = last_mentions.filter(|mention| has_mention_at(longer, &mention.extent)).count();
    2 * found >= sought
}

fn has_mention_at(document: &Document, extent: &Extent) -> bool {
    document.mentions().binary_search_by(|mention| mention.extent.cmp(extent)).is_ok()
}
