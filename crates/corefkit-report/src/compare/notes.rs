//! A comparison in sentences.

use super::ranking::{RankedPair, Ranking};
use crate::wording::{counted, grouped, percent};
use corefkit::Measure;
use corefkit::analysis::compare::{Comparison, Concurrence, Difference, Pair, Resampling};

/// A difference is called significant if its p-value is below this.
const LEVEL: f64 = 0.05;

/// The least p-value that four decimals can show.
pub(super) const LEAST_P: f64 = 1e-4;

/// Which system of a pair leads, whether that is significant, and whether the other measures concur.
pub(super) fn finding(ranking: &Ranking, pair: RankedPair) -> String {
    let [ahead, behind] = pair.names();
    let title = ranking.comparison.headline.title();
    let difference = ranking.headline_difference(pair);
    let mut finding = match difference.difference {
        Some(0.0) => format!("{ahead} and {behind} are level on {title}"),
        Some(lead) => format!("{ahead} leads {behind} by {} {title} points", percent(lead)),
        None => format!("{title} is undefined for {behind}"),
    };
    if let Some(significance) = significance(difference) {
        finding += &format!(", which is {significance}");
    }
    if let Some(concurrence) = concurrence(pair.unranked) {
        finding += &format!(". {concurrence}");
    }
    finding + "."
}

/// Nothing if there was no test.
fn significance(difference: Difference) -> Option<String> {
    let p = difference.p_holm.or(difference.p)?;
    let judgement = if p < LEVEL { "significant" } else { "not significant" };
    let value = if p < LEAST_P { format!("p < {LEAST_P}") } else { format!("p = {p:.4}") };
    let correction = if difference.p_holm.is_some() { " after Holm's correction" } else { "" };
    Some(format!("{judgement} at {LEVEL} ({value}{correction})"))
}

/// Nothing with fewer than two measures.
fn concurrence(pair: &Pair) -> Option<String> {
    let Concurrence { ahead, agreeing, dissenting, tied, .. } = &pair.concurrence;
    if agreeing.len() + dissenting.len() + tied.len() < 2 {
        return None;
    }
    let Some(ahead) = ahead else { return Some("No measure prefers either".into()) };
    let sentence = if !dissenting.is_empty() {
        let [first, second] = &pair.systems;
        let other = if ahead == first { second } else { first };
        format!("The measures do not concur: {other} is ahead on {}", titles(dissenting))
    } else if tied.is_empty() {
        format!("The measures concur: all prefer {ahead}")
    } else {
        format!("The measures concur: all prefer {ahead}, but for ties on {}", titles(tied))
    };
    Some(sentence)
}

pub(super) fn titles(measures: &[Measure]) -> String {
    measures.iter().map(|measure| measure.title()).collect::<Vec<_>>().join(", ")
}

/// Where the intervals and p-values come from.
pub(super) fn method(comparison: &Comparison) -> String {
    match &comparison.resampling {
        Resampling::Impossible { reason } => format!("There are no intervals and no p-values: {reason}."),
        &Resampling::Done { resamples, swaps, exact } => {
            let documents = counted(comparison.key.documents, "document");
            let intervals = format!("Intervals are from {} of {documents}", counted(resamples, "bootstrap resample"));
            if comparison.systems.len() == 1 {
                return format!("{intervals}.");
            }
            let swaps = if exact { format!("all {} swaps", grouped(swaps)) } else { counted(swaps, "random swap") };
            format!("{intervals}; p is from a two-sided paired randomisation test over {swaps}.")
        }
    }
}
