//! Spares a person the items that their own latest decision has reopened, where it is clear what they mean.

use super::decisions::{Action, Decision};
use super::item::{Answer, Item, Status};
use super::responding::Response;
use super::result::AdjudicatedDocument;

/// Who chose "Al" over "the captain", and now says that those two are one, need not be asked again.
///
/// So the captain is no longer rejected. It tells whether that changed any decision.
pub(super) fn forget_joined_rivals(after: &mut AdjudicatedDocument, before: &AdjudicatedDocument) -> bool {
    let broken = before
        .decisions
        .iter()
        .zip(&before.breaches)
        .filter(|(_, breach)| breach.as_ref().is_some_and(|breach| !breach.admitted.is_empty()));
    let broken_before: Vec<&Decision> = broken.map(|(decision, _)| decision).collect();
    let mut has_changed = false;
    for (decision, breach) in after.decisions.iter_mut().zip(&after.breaches) {
        if let Some(breach) = breach
            && !breach.admitted.is_empty()
            && decision.action == Action::Same
            && !broken_before.contains(&&*decision)
        {
            for &place in breach.admitted.iter().rev() {
                decision.rejected.remove(place);
                has_changed = true;
            }
        }
    }
    has_changed
}

/// An answer names one mention of the entity that it chose. If the person moves just that one away, the answer is
/// reopened although the gold still has its reading. It is then given again, and names another.
pub(super) fn answers_to_repeat(after: &AdjudicatedDocument, before: &AdjudicatedDocument) -> Vec<Response> {
    fn annotators_of_reading(item: &Item) -> Option<&Vec<String>> {
        Some(&item.dispute.readings[item.reading?].annotators).filter(|annotators| !annotators.is_empty())
    }
    let mut responses = Vec::new();
    for item in after.items.iter().filter(|item| item.reopened.is_some()) {
        if let Some(earlier) = before.items.iter().find(|earlier| earlier.id == item.id)
            && let Some(reading) = item.reading
            && earlier.status == Status::Decided
            && matches!(item.answers[reading], Answer::With(_))
            && annotators_of_reading(item).is_some()
            && annotators_of_reading(item) == annotators_of_reading(earlier)
        {
            responses.push(Response::Choose { item: item.id, reading, remarks: item.remarks.clone() });
        }
    }
    responses
}
