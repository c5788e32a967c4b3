//! Gives each answer on a ballot its probability, and learns from the right one.
//!
//! An answer's score is the sum of its features' weights, and a softmax turns the scores into probabilities. Each
//! feature has a weight in each of the ballot's contexts: one for all mentions, one for mentions of this look, and one
//! for this very word. The first learns from a few examples, and the last learns that "she" follows "her".

use super::ballot::{Answer, Ballot};
use super::weights::Weights;

/// An error below this is not worth the time of correcting.
const NEGLIGIBLE: f32 = 0.01;

/// How far one example moves the weights.
#[derive(Clone, Copy)]
pub(crate) enum Pace {
    /// For an example that is seen once.
    Quick,
    /// For one that will be seen again.
    Slow,
}

#[derive(Clone)]
pub(crate) struct Ranker {
    weights: Weights,
}

impl Ranker {
    /// It knows nothing yet, and finds all answers equally likely.
    pub fn new() -> Self {
        Self { weights: Weights::new() }
    }

    /// One for each of the ballot's answers. They add up to 1.
    pub fn probabilities(&self, ballot: &Ballot) -> Vec<f32> {
        let mut scores = Vec::with_capacity(ballot.answers().len());
        for index in 0..ballot.answers().len() {
            scores.push(self.weights.sum(ballot.features(index), ballot.contexts()));
        }
        softmax(scores)
    }

    /// Learns that `right` is the answer, if the ballot has it. It gives the probabilities from before.
    pub fn learn(&mut self, ballot: &Ballot, right: Answer, pace: Pace) -> Vec<f32> {
        let probabilities = self.probabilities(ballot);
        if !ballot.answers().contains(&right) {
            return probabilities;
        }
        let rate = match pace {
            Pace::Quick => 0.07,
            Pace::Slow => 0.04,
        };
        for (index, &answer) in ballot.answers().iter().enumerate() {
            let error = probabilities[index] - f32::from(answer == right);
            if error.abs() >= NEGLIGIBLE {
                self.weights.correct(ballot.features(index), ballot.contexts(), error, rate);
            }
        }
        probabilities
    }
}

/// Probabilities in proportion to the exponentials of `scores`.
pub(crate) fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    for score in &mut scores {
        *score = (*score - highest).exp();
    }
    let total: f32 = scores.iter().sum();
    for score in &mut scores {
        *score /= total;
    }
    scores
}

/// The indices of `probabilities`. Equal ones keep their order.
pub(crate) fn likeliest_first(probabilities: &[f32]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..probabilities.len()).collect();
    indices.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
    indices
}

/// The indices of the `count` likeliest answers, of a new entity and of `right`.
pub(crate) fn shortlist(ballot: &Ballot, probabilities: &[f32], right: Answer, count: usize) -> Vec<usize> {
    let mut indices = Vec::with_capacity(probabilities.len());
    for (place, index) in likeliest_first(probabilities).into_iter().enumerate() {
        let answer = ballot.answers()[index];
        if place < count || answer == right || answer.is_none() {
            indices.push(index);
        }
    }
    indices
}
