//! What the gold cannot hold, since it has just the first annotator's text.

use super::gold::GoldDraft;
use crate::diagnostic::{counted, quoted};
use crate::disputes::CandidateId;
use crate::{Code, Diagnostic, Log, Result};

/// A text that lacks the words of this many mentions, and of this share of all, is another text or only part of it.
const MANY: usize = 5;
const LARGE_SHARE: f64 = 0.05;

const NAME_THE_RIGHT_TEXT: &str =
    "the gold uses the text of the first input, so list the annotator with the right text first";

/// Warns of each kind of loss. It is an error if the text lacks many mentions.
pub(super) fn check_losses(gold: &GoldDraft, log: &mut Log) -> Result<()> {
    check_missing_words(gold, log)?;
    check_widened_mentions(gold, log);
    if gold.text.side.document().syntax().has_lost_columns {
        let message = "the gold splits some words of this text, so it keeps their tags and parse but no other columns";
        log.warn(loss(gold, message.into()).remedy("list the annotator with the finest tokenisation first"));
    }
    Ok(())
}

fn check_missing_words(gold: &GoldDraft, log: &mut Log) -> Result<()> {
    let candidates = &gold.disputes.candidates;
    let missing: Vec<CandidateId> = candidates.ids().filter(|&id| gold.mention_of(id).extent.is_none()).collect();
    let Some(&first) = missing.first() else { return Ok(()) };
    let count = counted(missing.len(), "mention");
    let example = annotated_words(gold, first);
    let message = format!("the gold uses this annotator's text, which lacks the words of {count}, such as {example}");
    let problem = loss(gold, message).remedy(NAME_THE_RIGHT_TEXT);
    if missing.len() >= MANY && missing.len() as f64 >= LARGE_SHARE * candidates.len() as f64 {
        return log.broken(problem);
    }
    log.warn(problem);
    Ok(())
}

fn check_widened_mentions(gold: &GoldDraft, log: &mut Log) {
    let widened: Vec<CandidateId> = gold.disputes.candidates.ids().filter(|&id| is_widened(gold, id)).collect();
    let Some(&first) = widened.first() else { return };
    let count = counted(widened.len(), "mention");
    let example = annotated_words(gold, first);
    let whole = quoted(&gold.text.side.words(gold.disputes.extent(first)));
    let message = format!("the gold widens {count} to whole words of this text, such as {example} to {whole}");
    log.warn(loss(gold, message).remedy(NAME_THE_RIGHT_TEXT));
}

/// Whether the gold has a candidate that begins or ends inside one of its words.
fn is_widened(gold: &GoldDraft, candidate: CandidateId) -> bool {
    let shared = gold.disputes.extent(candidate);
    let Some(in_gold) = gold.text.place(shared) else { return false };
    gold.mention_of(candidate).is_kept && !shared.span().covers(gold.text.side.shared_span(in_gold.span()))
}

/// A candidate in the words of the first annotator who has it, in quotes.
fn annotated_words(gold: &GoldDraft, candidate: CandidateId) -> String {
    let (side, _) = gold.disputes.first_mention(candidate);
    quoted(&side.words(gold.disputes.extent(candidate)))
}

fn loss(gold: &GoldDraft, message: String) -> Diagnostic {
    Diagnostic::new(Code::Lost, message).at(gold.text.side.document().place.clone())
}
