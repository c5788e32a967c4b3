//! What `corefud-scorer.py` prints.

use corefkit::settings::{Match, Singletons, Zeros};
use corefkit::{Choice, Measure, Scoring, Settings};

/// Its measures, in the order of `all`.
pub const MEASURES: [Measure; 8] = {
    use Measure::*;
    [Muc, Bcub, Ceafe, Ceafm, Blanc, Lea, Mor, Zero]
};

/// The report of `measures`, which `scoring` must hold, under `settings`.
pub fn report(scoring: &Scoring, measures: &[Measure], settings: &Settings) -> String {
    let mut out = introduction(measures, settings);
    let mut conll_parts = Vec::new();
    for &measure in measures {
        let Some(score) = scoring.metrics.get(measure) else { continue };
        // The scorer prints 0 for what is undefined.
        let [recall, precision] = score.recall_and_precision().unwrap_or([0.0, 0.0]);
        let f1 = score.value().unwrap_or(0.0);
        out += &format!("{measure}\n");
        out += &format!("Recall: {}  Precision: {}  F1: {}\n", percent(recall), percent(precision), percent(f1));
        if Measure::CONLL.contains(&measure) {
            conll_parts.push(f1);
        }
    }
    if conll_parts.len() == Measure::CONLL.len() {
        let mean = conll_parts.iter().sum::<f64>() / conll_parts.len() as f64;
        out += &format!("CoNLL score: {}\n", percent(mean));
    }
    out
}

fn introduction(measures: &[Measure], settings: &Settings) -> String {
    let subject = subject(measures, settings);
    let matching = if settings.matching == Match::Partial { "partial-corefud" } else { settings.matching.name() };
    let names: Vec<&str> = measures.iter().map(|measure| measure.name()).collect();
    format!(
        "The scorer is evaluating {subject} using {matching} match evaluation setting.\n\
         The following metrics will be evaluated: {}\n\n",
        names.join(", ")
    )
}

/// What the scorer says that it evaluates: nothing, if it is only the overlap of mentions.
fn subject(measures: &[Measure], settings: &Settings) -> String {
    if measures.iter().all(|&measure| measure == Measure::Mor) {
        return String::new();
    }
    let singletons = if settings.singletons == Singletons::Keep { ", singletons" } else { "" };
    let zeros = if settings.zeros == Zeros::Dependency { "dependent" } else { "linear" };
    format!("coreferential mentions{singletons}, zeros (using {zeros} match method)")
}

fn percent(fraction: f64) -> String {
    format!("{:.2}", fraction * 100.0)
}
