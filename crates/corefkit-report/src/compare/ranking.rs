//! A comparison has its systems in the order that they were given. Its page has the better ones first.

use corefkit::Measure;
use corefkit::analysis::compare::{Comparison, Difference, Pair, Resampling, System};

/// A comparison with its systems ranked by the headline measure.
pub(super) struct Ranking<'a> {
    pub comparison: &'a Comparison,
    /// The measures, in the order that every system and every pair has them.
    pub measures: Vec<Measure>,
    /// Where the headline measure is among them.
    pub headline_place: usize,
    /// The best first.
    pub systems: Vec<&'a System>,
    /// The best against each of the others, then the second against the rest, and so on.
    pub pairs: Vec<RankedPair<'a>>,
}

impl<'a> Ranking<'a> {
    pub fn new(comparison: &'a Comparison) -> Self {
        let measures = compared_measures(comparison);
        let headline_place = measures
            .iter()
            .position(|&measure| measure == comparison.headline)
            .expect("the headline is one of the measures");
        let mut ranked: Vec<(usize, &System)> = comparison.systems.iter().enumerate().collect();
        ranked.sort_by(|(_, a), (_, b)| sort_value(b, headline_place).total_cmp(&sort_value(a, headline_place)));

        let mut pairs = Vec::new();
        for (rank, &(ahead, _)) in ranked.iter().enumerate() {
            for &(behind, _) in &ranked[rank + 1..] {
                let positions = [ahead.min(behind), ahead.max(behind)];
                if let Some(pair) = comparison.comparisons.iter().find(|pair| pair.positions == positions) {
                    pairs.push(RankedPair { unranked: pair, is_turned: ahead > behind });
                }
            }
        }
        let systems = ranked.into_iter().map(|(_, system)| system).collect();
        Self { comparison, measures, headline_place, systems, pairs }
    }

    /// Whether there are intervals and p-values.
    pub fn is_resampled(&self) -> bool {
        matches!(self.comparison.resampling, Resampling::Done { .. })
    }

    pub fn headline_difference(&self, pair: RankedPair) -> Difference {
        let (_, difference) = pair.unranked.metrics[self.headline_place];
        pair.lead(difference)
    }
}

pub(crate) fn compared_measures(comparison: &Comparison) -> Vec<Measure> {
    let any_system = comparison.systems.first().expect("a comparison has a system");
    any_system.metrics.iter().map(|&(measure, _)| measure).collect()
}

/// A system without a value comes last.
fn sort_value(system: &System, headline_place: usize) -> f64 {
    let (_, estimate) = &system.metrics[headline_place];
    estimate.score.value().unwrap_or(f64::MIN)
}

/// A pair of systems, seen with the better one first.
#[derive(Clone, Copy)]
pub(super) struct RankedPair<'a> {
    pub unranked: &'a Pair,
    /// Whether the better system is the second of `unranked`.
    is_turned: bool,
}

impl<'a> RankedPair<'a> {
    /// Of a value for each system of the unranked pair, the better system's and then the other's.
    pub fn ahead_and_behind<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.is_turned { [second, first] } else { [first, second] }
    }

    pub fn names(self) -> [&'a String; 2] {
        self.ahead_and_behind(self.unranked.systems.each_ref())
    }

    /// A difference of the unranked pair, as the better system minus the other.
    pub fn lead(self, difference: Difference) -> Difference {
        if !self.is_turned {
            return difference;
        }
        Difference {
            difference: difference.difference.map(|value| -value),
            interval: difference.interval.map(|[low, high]| [-high, -low]),
            ..difference
        }
    }
}
