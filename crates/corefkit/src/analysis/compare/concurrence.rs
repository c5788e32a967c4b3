//! Whether the measures concur, which Popescu-Belis takes as the sign of a reliable difference.

use super::{Concurrence, Difference, ROUNDING};
use crate::Measure;

/// The measures that have a say, the headline first. Finding mentions is another task than linking them.
pub(super) fn judges(measures: &[Measure]) -> Vec<Measure> {
    let mut judges = measures.to_vec();
    judges.retain(|measure| !matches!(measure, Measure::Mentions | Measure::Mor));
    judges.sort_by_key(|&measure| measure != Measure::Conll);
    if judges.is_empty() { measures.to_vec() } else { judges }
}

impl Concurrence {
    pub(super) fn of(names: &[String; 2], metrics: &[(Measure, Difference)], judges: &[Measure]) -> Self {
        // The system that a measure prefers, if any. One that is undefined has no vote.
        let vote = |&judge: &Measure| {
            let difference = metrics.iter().find(|(measure, _)| *measure == judge)?.1.difference?;
            Some((judge, (difference.abs() > ROUNDING).then_some(usize::from(difference < 0.0))))
        };
        let votes: Vec<(Measure, Option<usize>)> = judges.iter().filter_map(vote).collect();
        let ahead = votes.iter().find_map(|&(_, vote)| vote);
        let voting =
            |wanted| votes.iter().filter(|(_, vote)| *vote == wanted).map(|&(judge, _)| judge).collect::<Vec<_>>();
        let [agreeing, dissenting] =
            ahead.map(|ahead| [voting(Some(ahead)), voting(Some(1 - ahead))]).unwrap_or_default();
        let ahead = ahead.map(|ahead| names[ahead].clone());
        Self { concur: dissenting.is_empty(), ahead, agreeing, dissenting, tied: voting(None) }
    }
}
