//! How often each annotator finds a link and invents one, estimated from the annotations alone.
//!
//! It is Dawid and Skene's model over pairs of mentions: the rates are counted against the consensus, the consensus is
//! found again with them, and so on. It starts from the majority's links.

use super::ballot::{Ballot, Votes, Weights};
use crate::{Monitor, Result};

/// The estimate rarely changes after the second round.
const ROUNDS: usize = 5;

/// Pairs of mentions: those that the consensus keeps apart, and those that it links.
type Pairs = [i64; 2];

#[derive(Clone, PartialEq)]
pub(super) struct Reliability {
    all: Pairs,
    /// For each annotator, the pairs of which they have both mentions, and those that they link.
    annotators: Vec<[Pairs; 2]>,
}

impl Reliability {
    /// `ballots` are each with the numbers of their annotators, which are below `count`.
    pub fn estimate(ballots: &[(Vec<usize>, Ballot)], count: usize, monitor: &dyn Monitor) -> Result<Self> {
        let mut estimate: Option<Self> = None;
        for _ in 0..ROUNDS {
            let outcomes = monitor.map("weighing", ballots.iter().collect(), |(annotators, ballot)| {
                Ok(estimate.as_ref().map_or_else(|| ballot.majority(), |known| ballot.best(&known.weights(annotators))))
            })?;
            let mut next = Self::unknown(count);
            ballots
                .iter()
                .zip(outcomes)
                .for_each(|((annotators, ballot), outcome)| next.count(annotators, ballot, &outcome.entities));
            if estimate.replace(next.clone()) == Some(next) {
                break;
            }
        }
        Ok(estimate.unwrap_or_else(|| Self::unknown(count)))
    }

    fn unknown(count: usize) -> Self {
        Self { all: [0; 2], annotators: vec![[[0; 2]; 2]; count] }
    }

    fn count(&mut self, annotators: &[usize], ballot: &Ballot, entities: &[usize]) {
        let (mut whole, mut parts) = (Votes::default(), vec![Votes::default(); entities.len()]);
        for (votes, &entity) in ballot.blocks.iter().zip(entities) {
            whole.add(votes, 1);
            parts[entity].add(votes, 1);
        }
        // All pairs count as apart, and then those inside an entity move over.
        for (votes, signs) in [(&whole, [1, 0])].into_iter().chain(parts.iter().map(|votes| (votes, [-1, 1]))) {
            let add =
                |pairs: &mut Pairs, size: i64| (0..2).for_each(|at| pairs[at] += signs[at] * size * (size - 1) / 2);
            add(&mut self.all, votes.size);
            votes.marked.iter().zip(annotators).for_each(|(&size, &who)| add(&mut self.annotators[who][0], size));
            votes.entities.iter().for_each(|(&(side, _), &size)| add(&mut self.annotators[annotators[side]][1], size));
        }
    }

    /// An annotator's rates of false links and of hits, by Laplace's rule; none if nothing of theirs was counted.
    pub fn rates(&self, annotator: usize) -> Option<[f64; 2]> {
        let [seen, linked] = self.annotators[annotator];
        (seen != [0; 2]).then(|| [0, 1].map(|at| (linked[at] + 1) as f64 / (seen[at] + 2) as f64))
    }

    /// Log odds. An annotator who is no better than chance counts for nothing.
    pub fn weights(&self, annotators: &[usize]) -> Weights {
        let side = |&annotator: &usize| {
            let [invented, found] = self.rates(annotator).unwrap_or([0.5; 2]);
            [((1.0 - found) / (1.0 - invented)).ln().min(0.0), (found / invented).ln().max(0.0)]
        };
        let prior = ((self.all[1] + 1) as f64 / (self.all[0] + 1) as f64).ln().min(0.0);
        Weights { prior, sides: annotators.iter().map(side).collect() }
    }
}
