//! What `corefud-scorer.py` prints.

use std::fmt::Write;

use crate::settings::{Match, Singletons, Zeros};
use crate::{Measure, Scoring, Settings};

/// Its measures, in the order of `all`.
pub const MEASURES: [Measure; 8] = {
    use Measure::*;
    [Muc, Bcub, Ceafe, Ceafm, Blanc, Lea, Mor, Zero]
};

/// The report of `measures`, which `scoring` must hold, under `settings`.
pub fn report(scoring: &Scoring, measures: &[Measure], settings: &Settings) -> String {
    let singletons = if settings.singletons == Singletons::Keep { ", singletons" } else { "" };
    let zeros = if settings.zeros == Zeros::Dependency { "dependent" } else { "linear" };
    let subject = format!("coreferential mentions{singletons}, zeros (using {zeros} match method)");
    let subject = if measures.iter().all(|&measure| measure == Measure::Mor) { "" } else { &subject };
    let mode =
        if settings.matching == Match::Partial { "partial-corefud".into() } else { settings.matching.to_string() };
    let names: Vec<String> = measures.iter().map(Measure::to_string).collect();
    let mut out = format!("The scorer is evaluating {subject} using {mode} match evaluation setting.\n");
    _ = writeln!(out, "The following metrics will be evaluated: {}\n", names.join(", "));
    let mut conll = Vec::new();
    for (measure, score) in measures.iter().filter_map(|&measure| Some((measure, scoring.metrics.get(measure)?))) {
        let ([recall, precision], f1) =
            (score.recall_and_precision().unwrap_or_default(), score.value().unwrap_or_default());
        _ = writeln!(
            out,
            "{measure}\nRecall: {:.2}  Precision: {:.2}  F1: {:.2}",
            recall * 100.0,
            precision * 100.0,
            f1 * 100.0
        );
        conll.extend(Measure::CONLL.contains(&measure).then_some(f1));
    }
    if conll.len() == Measure::CONLL.len() {
        _ = writeln!(out, "CoNLL score: {:.2}", conll.iter().sum::<f64>() / 3.0 * 100.0);
    }
    out
}
