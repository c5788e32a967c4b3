//! Whether the measures concur, which Popescu-Belis takes as the sign of a reliable difference.

use super::resampling::ROUNDING;
use super::result::{Concurrence, Difference};
use crate::Measure;

/// The measures that have a say, the headline first. Finding mentions is another task than linking them.
pub(super) fn judges(measures: &[Measure]) -> Vec<Measure> {
    let mut judges = measures.to_vec();
    judges.retain(|measure| !matches!(measure, Measure::Mentions | Measure::Mor));
    judges.sort_by_key(|&measure| measure != Measure::Conll);
    if judges.is_empty() { measures.to_vec() } else { judges }
}

impl Concurrence {
    /// Among the `judges`, on the two systems called `names`. A measure that is undefined has no vote.
    pub(super) fn count(names: &[String; 2], differences: &[(Measure, Difference)], judges: &[Measure]) -> Self {
        let mut agreeing = Vec::new();
        let mut dissenting = Vec::new();
        let mut tied = Vec::new();
        // The first judge that prefers a system sets this.
        let mut is_first_ahead = None;
        for &judge in judges {
            let (_, found) = differences.iter().find(|(measure, _)| *measure == judge).expect("judges are measured");
            let Some(difference) = found.difference else { continue };
            let prefers_first = difference > 0.0;
            if difference.abs() <= ROUNDING {
                tied.push(judge);
            } else if *is_first_ahead.get_or_insert(prefers_first) == prefers_first {
                agreeing.push(judge);
            } else {
                dissenting.push(judge);
            }
        }
        let [first, second] = names;
        let ahead = is_first_ahead.map(|is_first| if is_first { first.clone() } else { second.clone() });
        Self { concur: dissenting.is_empty(), ahead, agreeing, dissenting, tied }
    }
}
