//! What the gold cannot hold, since it has just the first annotator's text.

use super::gold::{Gold, placed};
use crate::agreement::{AlignedAnnotations, Disputes};
use crate::diagnostic::{counted, quoted};
use crate::{Code, Diagnostic, Log, Result};

/// A text that lacks the words of this many mentions, and of this share of all, is another text or only part of it.
const MANY: usize = 5;
const LARGE_SHARE: f64 = 0.05;

pub(super) fn check(gold: &Gold, panel: &AlignedAnnotations, disputes: &Disputes, log: &mut Log) -> Result<()> {
    let worded = panel.text_side();
    let lost = |message: String| Diagnostic::new(Code::Lost, message).at(worded.document().place.clone());
    let remedy = "name the annotator with the right text first";
    let candidates = 0..disputes.candidates.len();

    let unplaced: Vec<usize> =
        candidates.clone().filter(|&candidate| gold.entries[candidate].extent.is_none()).collect();
    if let Some(&first) = unplaced.first() {
        let (count, example) = (counted(unplaced.len(), "mention"), quoted(&disputes.words(first)));
        let problem = lost(format!("the gold has this text, which lacks the words of {count}, such as {example}"));
        if unplaced.len() >= MANY && unplaced.len() as f64 >= LARGE_SHARE * candidates.len() as f64 {
            log.broken(problem.remedy(remedy))?;
        } else {
            log.warn(problem.remedy(remedy));
        }
    }

    let is_widened = |&candidate: &usize| {
        let shared = disputes.extent(candidate);
        let whole_words = placed(worded, shared).map(|extent| worded.shared_span(extent.span()));
        gold.entries[candidate].is_kept && whole_words.is_some_and(|span| !shared.span().covers(span))
    };
    let widened: Vec<usize> = candidates.filter(is_widened).collect();
    if let Some(&first) = widened.first() {
        let (count, example) = (counted(widened.len(), "mention"), quoted(&disputes.words(first)));
        let whole = quoted(&worded.words(disputes.extent(first)));
        log.warn(
            lost(format!("the gold widens {count} to the words of this text, such as {example} to {whole}"))
                .remedy(remedy),
        );
    }

    if panel.split_text.is_some() && panel.first_with_words().document().syntax().original.is_some() {
        let message = "the gold splits some words of this text, so it keeps their tags and parse but no other columns";
        log.warn(lost(message.into()).remedy("name the annotator with the finest tokens first"));
    }
    Ok(())
}
