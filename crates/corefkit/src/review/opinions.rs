//! Asks the learner about every mention, in a way that lets no mention vouch for itself.
//!
//! Each is asked about as if it were not marked, and before its answer is learned. Two judges each take half of the
//! mentions, in a random order, and then the other's half backwards. With the halves `a b` and `c d`, one goes
//! `a b d c` and the other `c d b a`. So by the time they come to `b`, one has learned from `a`, and the other from `c`
//! and `d`: from all mentions but the one at hand. Each judge counts by how much it has learned by then.

use rand::seq::SliceRandom;

use super::suspicion::Opinion;
use crate::learn::{
    AnsweredBallot, MarkId, OpenText, Pace, REPORT_EVERY, Ranker, TextId, likeliest_first, shortlist, softmax,
};
use crate::math::generator;
use crate::{IdVec, Monitor, Result};

/// So many mentions in a row stay together in the shuffle. They ask about the same entities, which is quicker.
const RUN: usize = 8;

/// Once a judge has learned from so many mentions, it passes on only a shortlist of the likeliest answers.
const EXPERIENCED: usize = 500;
const SHORTLIST: usize = 8;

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
    text: TextId,
    mark: MarkId,
}

/// What the first judge to meet a mention said of it.
struct FirstVote {
    item: Item,
    /// Its ballot has only the answers that are worth asking the other judge about.
    answered: AnsweredBallot,
    probabilities: Vec<f32>,
    experience: usize,
}

/// The opinions on each text. Afterwards, `judge` has learned from them all.
pub(super) fn gather(
    texts: &IdVec<TextId, OpenText>,
    judge: &mut Judge,
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<IdVec<TextId, Opinions>> {
    let mut items = Vec::new();
    for (id, text) in texts.with_ids() {
        items.extend(text.marks.all().map(|mark| Item { text: id, mark }));
    }
    let mut runs: Vec<&[Item]> = items.chunks(RUN).collect();
    runs.shuffle(&mut generator(seed, 0));
    let items = runs.concat();
    let (first_half, second_half) = items.split_at(items.len() / 2);

    let mut other_judge = judge.clone();
    let (of_first_half, of_second_half) = rayon::join(
        || judge.vote_first(texts, first_half, monitor),
        || other_judge.vote_first(texts, second_half, monitor),
    );
    let of_first_half = of_first_half?;
    let of_second_half = of_second_half?;
    let (on_second_half, on_first_half) =
        rayon::join(|| judge.vote_second(of_second_half, monitor), || other_judge.vote_second(of_first_half, monitor));

    let mut opinions: IdVec<TextId, Opinions> = texts.map(|text| IdVec::filled(None, text.marks.all().len()));
    for (item, opinion) in on_first_half?.into_iter().chain(on_second_half?) {
        opinions[item.text][item.mark] = opinion;
    }
    Ok(opinions)
}

impl Judge {
    /// The probability of each answer. Only then does it learn which was given.
    fn vote(&mut self, answered: &AnsweredBallot) -> Vec<f32> {
        self.experience += 1;
        if answered.is_far_fetched {
            return self.ranker.probabilities(&answered.ballot);
        }
        self.ranker.learn(&answered.ballot, answered.given, Pace::Quick)
    }

    fn vote_first(
        &mut self,
        texts: &IdVec<TextId, OpenText>,
        items: &[Item],
        monitor: &dyn Monitor,
    ) -> Result<Vec<FirstVote>> {
        let mut votes = Vec::with_capacity(items.len());
        for &item in items {
            if votes.len() % REPORT_EVERY == 0 {
                monitor.step("reviewing", votes.len(), items.len())?;
            }
            let experience = self.experience;
            let answered = texts[item.text].answered_ballot(item.mark);
            let probabilities = self.vote(&answered);
            let count = if experience < EXPERIENCED { probabilities.len() } else { SHORTLIST };
            let indices = shortlist(&answered.ballot, &probabilities, answered.given, count);
            votes.push(FirstVote {
                item,
                answered: AnsweredBallot { ballot: answered.ballot.with_answers(&indices), ..answered },
                probabilities: indices.iter().map(|&index| probabilities[index]).collect(),
                experience,
            });
        }
        Ok(votes)
    }

    fn vote_second(&mut self, votes: Vec<FirstVote>, monitor: &dyn Monitor) -> Result<Vec<(Item, Option<Opinion>)>> {
        let total = votes.len();
        let mut opinions = Vec::with_capacity(total);
        for first in votes.into_iter().rev() {
            if opinions.len() % REPORT_EVERY == 0 {
                monitor.step("weighing", opinions.len(), total)?;
            }
            let experience = self.experience;
            let probabilities = self.vote(&first.answered);
            opinions.push((first.item, combine(&first, &probabilities, experience)));
        }
        Ok(opinions)
    }
}

/// A geometric mean of the two judges' probabilities.
fn combine(first: &FirstVote, second_probabilities: &[f32], second_experience: usize) -> Option<Opinion> {
    let share = (first.experience as f32 + 0.5) / (first.experience + second_experience + 1) as f32;
    let mut scores = Vec::with_capacity(second_probabilities.len());
    for (a, b) in first.probabilities.iter().zip(second_probabilities) {
        scores.push(share * a.max(f32::MIN_POSITIVE).ln() + (1.0 - share) * b.max(f32::MIN_POSITIVE).ln());
    }
    let probabilities = softmax(scores);

    let answers = first.answered.ballot.answers();
    let given = answers.iter().position(|&answer| answer == first.answered.given).expect("it is on the ballot");
    let rival = likeliest_first(&probabilities).into_iter().find(|&index| index != given)?;
    Some(Opinion {
        given: first.answered.given,
        given_probability: probabilities[given],
        rival: answers[rival],
        rival_probability: probabilities[rival],
    })
}
