//! The signs that a score would not mean what the user thinks.

use crate::align::{Plausibility, Roles};
use crate::diagnostic::quoted;
use crate::model::Document;
use crate::settings::{Mentions, Settings};
use crate::{Code, Diagnostic, Log, Place, Result};

pub(super) fn no_mentions(message: &str, place: &Place) -> Diagnostic {
    let remedy = "check the file, its format and the field or column that holds the entities";
    Diagnostic::new(Code::NoMentions, message).at(place.clone()).remedy(remedy)
}

/// Each key document with its response, which is `unanswered` if there is none.
pub(super) fn answered<'a>(
    groups: Vec<Vec<Option<&'a Document>>>,
    unanswered: &'a Document,
    log: &mut Log,
) -> Vec<[&'a Document; 2]> {
    let pair = |group: Vec<Option<&'a Document>>| {
        let (document, fate) = match (group[0], group[1]) {
            (Some(key), Some(response)) => return Some([key, response]),
            (Some(key), None) => (key, "is not in the response; it counts as unanswered"),
            (None, response) => (response?, "is not in the key; it is ignored"),
        };
        let problem = Diagnostic::new(Code::UnpairedDocument, format!("{} {fate}", quoted(&document.name.plain())));
        log.warn(problem.at(document.place.clone()).remedy("if both have it, give it the same name in both"));
        group[0].map(|key| [key, unanswered])
    };
    groups.into_iter().filter_map(pair).collect()
}

/// Refuses a response that was plainly misread, and warns of one that has no mentions or hardly matches.
///
/// The response is at `place`, and has `mentions` in all its documents.
pub(super) fn response(
    plausibility: &Plausibility,
    place: &Place,
    mentions: usize,
    settings: &Settings,
) -> Result<Option<Diagnostic>> {
    let mut warning = plausibility.judge(place, Roles::Response)?;
    if mentions == 0 {
        warning = Some(no_mentions("the response has no mentions, so it scores 0", place));
    }
    if settings.mentions == Mentions::Shared && plausibility.matched() == 0 {
        let remedy = warning.and_then(|warning| warning.remedy).unwrap_or("leave out --mentions shared".into());
        let message = "no mention matches, so --mentions shared leaves nothing to score";
        return Err(Diagnostic::new(Code::FewMatches, message).at(place.clone()).remedy(remedy).into());
    }
    Ok(warning)
}
