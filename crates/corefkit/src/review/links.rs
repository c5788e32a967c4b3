//! The suspicion on each mention's entity: the learner's doubt, and what the checks of names and pronouns add to it.

use super::names::find_same_names;
use super::opinions::Opinions;
use super::pronouns::Companionship;
use super::suspicion::{Ground, Opinion, Suspicion};
use crate::IdVec;
use crate::learn::{MarkId, OpenText};

/// How often a slip is taken to leave a mention alone, and how often to put it into any one near entity.
const SLIPS_TO_NEW: f32 = 0.01;
const SLIPS_TO_ENTITY: f32 = 0.003;

/// What is left of a doubt that only repeats another.
const REPEATED: f32 = 0.3;

/// At most one for each mention of the text at `index`.
pub(super) fn suspect(
    index: usize,
    text: &OpenText,
    opinions: &Opinions,
    companionship: &Companionship,
) -> Vec<Suspicion> {
    let mut suspicions: IdVec<MarkId, Option<Suspicion>> = IdVec::with_capacity(opinions.len());
    for (mark, opinion) in opinions.with_ids() {
        // Whoever noted an ambiguity has thought about the mention.
        if text.mention_of(mark).is_ambiguous() {
            suspicions.push(None);
            continue;
        }
        suspicions.push(opinion.map(|opinion| Suspicion {
            text: index,
            extent: text.marks.cues(mark).extent().clone(),
            doubt: doubt(&opinion),
            ground: Ground::Link { mark, opinion },
        }));
    }
    soften_repeats(text, &mut suspicions);

    for found in find_same_names(text) {
        if let (Some(suspicion), Some(opinion)) = (&mut suspicions[found.mark], opinions[found.mark]) {
            suspicion.doubt = suspicion.doubt.max(found.doubt);
            suspicion.ground = Ground::SameName { mark: found.mark, opinion, other: found.other };
        }
    }
    for found in companionship.find_clashes(text) {
        if let (Some(suspicion), Some(opinion)) = (&mut suspicions[found.mark], opinions[found.mark]) {
            suspicion.doubt = suspicion.doubt.max(found.doubt);
            suspicion.ground = Ground::Clash { mark: found.mark, opinion, other: found.other };
        }
    }
    suspicions.into_iter().flatten().collect()
}

/// By Bayes' rule: the annotation's answer is either meant, as often as the learner would give it, or a slip.
fn doubt(opinion: &Opinion) -> f32 {
    let by_slip = if opinion.given.is_none() { SLIPS_TO_NEW } else { SLIPS_TO_ENTITY };
    by_slip / (by_slip + opinion.given_probability)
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
