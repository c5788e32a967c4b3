//! Asks the learner about every mention, in a way that lets no mention vouch for itself.
//!
//! Each is asked about as if it were not marked, and before its answer is learned. One ranker takes the mentions in a
//! random order, and another in the reverse. So between them they have learned from all mentions but the one at hand.
//! Each counts by how much it has learned by then.

use rand::seq::SliceRandom;

use super::suspicion::Opinion;
use crate::learn::{Answer, MarkId, OpenText, Pace, REPORT_EVERY, Ranker, likeliest_first, softmax};
use crate::math::generator;
use crate::{IdVec, Monitor, Result};

/// For each mention of one text. It is none if there is no other answer than the annotation's.
pub(super) type Opinions = IdVec<MarkId, Option<Opinion>>;

/// A ranker, and the number of mentions that it has learned from.
#[derive(Clone)]
pub(super) struct Judge {
    pub ranker: Ranker,
    pub experience: usize,
}

#[derive(Clone, Copy)]
struct Item {
    text: usize,
    mark: MarkId,
}

/// What one judge said of one mention.
struct Vote {
    answers: Vec<Answer>,
    given: Answer,
    probabilities: Vec<f32>,
    experience: usize,
}

/// The opinions on each text. Afterwards, `judge` has learned from them all.
pub(super) fn gather(texts: &[OpenText], judge: &mut Judge, seed: u64, monitor: &dyn Monitor) -> Result<Vec<Opinions>> {
    let mut items = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        items.extend(text.marks.all().map(|mark| Item { text: index, mark }));
    }
    items.shuffle(&mut generator(seed, 0));

    let mut second_judge = judge.clone();
    let (forwards, backwards) = rayon::join(
        || judge.vote_on(texts, items.iter().copied(), monitor),
        || second_judge.vote_on(texts, items.iter().copied().rev(), monitor),
    );
    let mut opinions: Vec<Opinions> = texts.iter().map(|text| IdVec::filled(None, text.marks.all().len())).collect();
    for ((item, first), second) in items.iter().zip(&forwards?).zip(backwards?.iter().rev()) {
        opinions[item.text][item.mark] = combine(first, second);
    }
    Ok(opinions)
}

impl Judge {
    fn vote_on(
        &mut self,
        texts: &[OpenText],
        items: impl ExactSizeIterator<Item = Item>,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Vote>> {
        let total = items.len();
        let mut votes = Vec::with_capacity(total);
        for item in items {
            if votes.len() % REPORT_EVERY == 0 {
                monitor.step("reviewing", votes.len(), total)?;
            }
            let (ballot, given) = texts[item.text].ballot_of_mark(item.mark);
            let probabilities = self.ranker.learn(&ballot, given, Pace::Quick);
            votes.push(Vote { answers: ballot.answers().to_vec(), given, probabilities, experience: self.experience });
            self.experience += 1;
        }
        Ok(votes)
    }
}

/// Both votes are on the same ballot.
fn combine(first: &Vote, second: &Vote) -> Option<Opinion> {
    let share = (first.experience as f32 + 0.5) / (first.experience + second.experience + 1) as f32;
    let mut scores = Vec::with_capacity(first.answers.len());
    for (a, b) in first.probabilities.iter().zip(&second.probabilities) {
        scores.push(share * a.max(f32::MIN_POSITIVE).ln() + (1.0 - share) * b.max(f32::MIN_POSITIVE).ln());
    }
    let probabilities = softmax(scores);

    let given = first.answers.iter().position(|&answer| answer == first.given).expect("it is on the ballot");
    let rival = likeliest_first(&probabilities).into_iter().find(|&index| index != given)?;
    Some(Opinion {
        given: first.given,
        given_probability: probabilities[given],
        rival: first.answers[rival],
        rival_probability: probabilities[rival],
    })
}
