//! Refuses to go on without the parse or the heads that were asked for.

use super::documents::counterparts;
use super::side::Side;
use crate::diagnostic::quoted;
use crate::model::{Corpus, Document, MentionId};
use crate::settings::Match;
use crate::{Code, Diagnostic, Log, Result};

/// For each of `documents`, its counterpart in the `corpus` that `option` names, which must have them all.
pub fn companions<'a>(
    documents: &[&'a Document],
    corpus: &'a Corpus,
    option: &str,
    log: &mut Log,
) -> Result<Vec<&'a Document>> {
    let mut companions = Vec::with_capacity(documents.len());
    for (counterpart, document) in counterparts(documents, corpus, log)?.into_iter().zip(documents) {
        let Some(counterpart) = counterpart else {
            let message = format!("option `{option}` has no document {}", quoted(&document.name.plain()));
            let problem = Diagnostic::new(Code::MissingLayer, message).at(corpus.place.clone());
            return Err(problem.remedy("give it every document, each under its own name").into());
        };
        companions.push(counterpart);
    }
    Ok(companions)
}

/// Refuses a mode that would silently match nothing but identical mentions. The first of `sides` is the key.
pub(crate) fn check_traits(sides: &[Side], mode: Match) -> Result<()> {
    let (checked, needed) = match mode {
        Match::Head => (sides, "heads"),
        Match::Partial => (&sides[..1], "the key's heads"),
        Match::Maximal => (sides, "a parse"),
        Match::Exact | Match::Min | Match::Overlap => return Ok(()),
    };
    for side in checked {
        let Some(id) = first_undescribed(side, mode) else { continue };
        let document = side.document();
        let mention = document.mention(id);
        let words = quoted(&document.text().quote_briefly(&mention.extent));
        let message = format!("option `match = {mode}` needs {needed}, and there is none for {words}");
        let problem = Diagnostic::new(Code::MissingLayer, message).at(document.place.on_line(mention.line));
        let remedy = "give a CoNLL-U parse of the same text with option `syntax`, or choose another option `match`";
        return Err(problem.remedy(remedy).into());
    }
    Ok(())
}

/// The first mention that lacks what `mode` needs.
fn first_undescribed(side: &Side, mode: Match) -> Option<MentionId> {
    // A mention of words that the parse lacks has no head either, and is rightly left unmatched.
    if side.is_parsed() {
        return None;
    }
    side.mentions().find(|&id| mode == Match::Maximal || side.traits(id).head.is_none())
}
