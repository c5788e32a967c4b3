//! The suspicion on each mention's entity: the learner's doubt, and what the checks of names and pronouns add to it.

use super::names::{Namesake, find_same_names};
use super::opinions::Opinions;
use super::pronouns::{Companionship, Misfit};
use super::suspicion::{Ground, Opinion, Suspicion, doubt};
use crate::IdVec;
use crate::learn::{MarkId, OpenText, TextId};

/// How often a slip is taken to leave a mention alone, and how often to put it into any one entity. In real
/// annotations, a doubted mention that stands alone is wrong far more often than a doubted link is.
const SLIPS_TO_NEW: f32 = 0.02;
const SLIPS_TO_ENTITY: f32 = 0.001;

/// What is left of a doubt that only repeats another.
const REPEATED: f32 = 0.3;

/// At most one for each mention of the text.
pub(super) fn suspect(
    id: TextId,
    text: &OpenText,
    opinions: &Opinions,
    companionship: &Companionship,
) -> Vec<Suspicion> {
    let mut suspicions: IdVec<MarkId, Option<Suspicion>> = IdVec::with_capacity(opinions.len());
    for (mark, opinion) in opinions.with_ids() {
        suspicions.push(opinion.map(|opinion| Suspicion {
            text: id,
            doubt: learners_doubt(&opinion),
            ground: Ground::Link { mark, opinion },
        }));
    }
    soften_repeats(text, &mut suspicions);

    for Namesake { mark, other, least_doubt } in find_same_names(text) {
        if let (Some(suspicion), Some(opinion)) = (&mut suspicions[mark], opinions[mark]) {
            suspicion.doubt = suspicion.doubt.max(least_doubt);
            suspicion.ground = Ground::SameName { mark, opinion, other };
        }
    }
    for Misfit { mark, other, clash, least_doubt } in companionship.find_misfits(text) {
        if let (Some(suspicion), Some(opinion)) = (&mut suspicions[mark], opinions[mark]) {
            suspicion.doubt = suspicion.doubt.max(least_doubt);
            suspicion.ground = Ground::Clash { mark, opinion, other, clash };
        }
    }
    suspicions.into_iter().flatten().collect()
}

/// By Bayes' rule: the annotation's answer is either a slip, or meant, as often as the learner would give it.
fn learners_doubt(opinion: &Opinion) -> f32 {
    let by_slip = if opinion.given.is_none() { SLIPS_TO_NEW } else { SLIPS_TO_ENTITY };
    doubt(by_slip, opinion.given_probability)
}

/// Of two mentions that should be joined, or parted, each is doubted. Near the top, the later one is enough.
fn soften_repeats(text: &OpenText, suspicions: &mut IdVec<MarkId, Option<Suspicion>>) {
    for mark in suspicions.ids() {
        let Some(partner) = partner_of(text, suspicions, mark) else { continue };
        if partner < mark && partner_of(text, suspicions, partner) == Some(mark) {
            suspicions[partner].as_mut().expect("it has a partner").doubt *= REPEATED;
        }
    }
}

/// The one other mention that the fix of `mark` would join it to, or part it from.
fn partner_of(text: &OpenText, suspicions: &IdVec<MarkId, Option<Suspicion>>, mark: MarkId) -> Option<MarkId> {
    let Ground::Link { opinion, .. } = suspicions[mark].as_ref()?.ground else { return None };
    let (entity, size) = match (opinion.given, opinion.rival) {
        (None, Some(rival)) => (rival, 1),
        (Some(given), None) => (given, 2),
        _ => return None,
    };
    let mut marks = text.marks.of_entity(entity);
    if marks.len() == size { marks.find(|&other| other != mark) } else { None }
}
