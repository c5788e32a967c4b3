//! Refuses a document in which too many mentions cover one word.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::diagnostic::counted;
use crate::model::Mention;
use crate::{Code, Diagnostic, Place, Result, limits};

/// `mentions` are in text order, and `place` is their document's.
pub(super) fn check_nesting(mentions: &[Mention], place: &Place) -> Result<()> {
    if !may_be_too_deep(mentions) {
        return Ok(());
    }
    // The ends of the mentions that have begun and not ended, with the earliest on top.
    let mut open_ends = BinaryHeap::new();
    for mention in mentions {
        let span = mention.extent.span();
        while open_ends.peek().is_some_and(|&Reverse(end)| end <= span.start) {
            open_ends.pop();
        }
        open_ends.push(Reverse(span.end));
        if open_ends.len() > limits::NESTING {
            let message = format!("more than {} cover one word", counted(limits::NESTING, "mention"));
            let problem = Diagnostic::new(Code::Limit, message).at(place.on_line(mention.line));
            return Err(problem.remedy("check where the spans end").into());
        }
    }
    Ok(())
}

/// A quick test, which saves nearly every document the heap.
///
/// If as many mentions as the limit are open where another starts, one of them is at least that many places before it.
fn may_be_too_deep(mentions: &[Mention]) -> bool {
    let mut furthest_end = 0;
    for (early, late) in mentions.iter().zip(mentions.iter().skip(limits::NESTING)) {
        furthest_end = furthest_end.max(early.extent.span().end);
        if late.extent.span().start < furthest_end {
            return true;
        }
    }
    false
}
