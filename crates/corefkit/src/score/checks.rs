//! The signs that a score would not mean what the user thinks.

use crate::align::{Plausibility, Roles};
use crate::settings::{Mentions, Settings};
use crate::{Code, Diagnostic, Error, Place, Result};

pub(super) fn empty_key(place: &Place) -> Error {
    no_mentions("the key has no mentions", place).into()
}

fn no_mentions(message: &str, place: &Place) -> Diagnostic {
    let remedy = "check the file, its format and the field or column that holds the entities";
    Diagnostic::new(Code::NoMentions, message).at(place.clone()).remedy(remedy)
}

/// Refuses a response that was plainly misread, and gives a warning for one that has no mentions or hardly matches.
///
/// The response is at `place`, and has `mentions` in all its documents.
pub(super) fn judge_response(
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
        let remedy =
            warning.and_then(|warning| warning.remedy).unwrap_or("leave out option `mentions = shared`".into());
        let message = "no mention matches, so option `mentions = shared` leaves nothing to score";
        return Err(Diagnostic::new(Code::FewMatches, message).at(place.clone()).remedy(remedy).into());
    }
    Ok(warning)
}
