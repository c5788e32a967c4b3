//! What the CoNLL-2012 reference scorer, `scorer.pl`, prints as its totals.

use std::fmt::Write;

use crate::align::Alignment;
use crate::measure::{Ratio, ceafe_pairs};
use crate::score::{Scored, Sides};
use crate::settings::{Metrics, ZeroDivision};
use crate::{Corpus, Diagnostic, Measure, Monitor, Result, Score, Settings};

/// Its measures, in the order of `all`.
pub const MEASURES: [Measure; 5] = [Measure::Muc, Measure::Bcub, Measure::Ceafm, Measure::Ceafe, Measure::Blanc];

const RULE: &str = "--------------------------------------------------------------------------";

/// The totals of `measures`, and the warnings. Several measures get a heading each, as under `all`.
pub fn report(
    key: &Corpus,
    response: &Corpus,
    measures: &[Measure],
    monitor: &dyn Monitor,
) -> Result<(String, Vec<Diagnostic>)> {
    let settings =
        Settings { metrics: Metrics::Only([&[Measure::Mentions], measures].concat()), ..Settings::default() };
    let Scored { sides, scorer } = Scored::of(key, response, &settings, monitor)?;
    let scoring = scorer.result()?;
    let mut out = format!("version: 8.01 corefkit {}\n", env!("CARGO_PKG_VERSION"));
    for &measure in measures {
        if measures.len() > 1 {
            _ = writeln!(out, "\nMETRIC {measure}:");
        }
        out += "\n====== TOTALS =======\n";
        for (name, score) in [
            ("Identification of Mentions", &scoring.metrics[Measure::Mentions]),
            ("Coreference", &scoring.metrics[measure]),
        ] {
            match *score {
                Score::Ratio(ratio) if name == "Coreference" => {
                    out += &line(name, &resummed(ratio, measure, &sides, &settings, monitor)?)
                }
                Score::Ratio(ratio) => out += &line(name, &ratio),
                Score::Blanc { recall, precision, f1, coreference, non_coreference } => {
                    let mean = Ratio {
                        recall,
                        precision,
                        f1,
                        recall_counts: [recall, 1.0],
                        precision_counts: [precision, 1.0],
                    };
                    out += "\nCoreference:\n";
                    out.extend([
                        line("Coreference links", &coreference),
                        line("Non-coreference links", &non_coreference),
                        line("BLANC", &mean),
                    ]);
                }
                _ => {}
            }
        }
    }
    Ok((out, scoring.warnings))
}

/// The ratio with its numerators added up term by term in scorer.pl's order.
///
/// It prints 15 digits and truncates percentages, so its rounding errors show, and they depend on that order.
fn resummed(
    ratio: Ratio,
    measure: Measure,
    sides: &[Sides],
    settings: &Settings,
    monitor: &dyn Monitor,
) -> Result<Ratio> {
    if !matches!(measure, Measure::Bcub | Measure::Ceafe) {
        return Ok(ratio);
    }
    let sums = monitor.map("scoring", sides.iter().collect(), |sides| {
        let linking = Alignment::new(&sides[0], &sides[1], settings, monitor)?.linking;
        let (key, response, table) = (&linking.key, &linking.response, linking.table());
        let mut terms = Vec::new();
        if measure == Measure::Ceafe {
            let term = |(entity, similarity): (u32, f64)| {
                ((key.origins[entity as usize], 0, 0), [1.0 - (1.0 - similarity); 2])
            };
            terms.extend(ceafe_pairs(&table, monitor)?.into_iter().map(term));
        } else {
            let shared: foldhash::HashMap<_, _> =
                table.cells().iter().map(|cell| ((cell.key, cell.response), f64::from(cell.shared))).collect();
            terms.extend(linking.pairs.iter().map(|&(k, r)| {
                let span = sides[1].extent(response.mentions[r as usize]).span();
                let (k, r) = (key.entities[k as usize], response.entities[r as usize]);
                let sizes = [key.sizes[k as usize], response.sizes[r as usize]];
                (
                    (response.origins[r as usize], span.end, span.len()),
                    sizes.map(|size| shared[&(k, r)] / f64::from(size)),
                )
            }));
        }
        terms.sort_by_key(|&(order, _)| order);
        Ok(terms.into_iter().fold([0.0; 2], |sum, (_, term)| [sum[0] + term[0], sum[1] + term[1]]))
    })?;
    let [found, right] = sums.into_iter().fold([0.0; 2], |sum, term| [sum[0] + term[0], sum[1] + term[1]]);
    Ok(Ratio::of([found, ratio.recall_counts[1], right, ratio.precision_counts[1]], ZeroDivision::Zero))
}

fn line(name: &str, ratio: &Ratio) -> String {
    let percent = |fraction: f64| number((fraction * 10000.0).trunc() / 100.0);
    let part = |[found, wanted]: [f64; 2], fraction| {
        format!("({} / {}) {}%", number(found), number(wanted), percent(fraction))
    };
    let (recall, precision) = (part(ratio.recall_counts, ratio.recall), part(ratio.precision_counts, ratio.precision));
    format!("{name}: Recall: {recall}\tPrecision: {precision}\tF1: {}%\n{RULE}\n", percent(ratio.f1))
}

/// Like C's `%.15g`, but never with an exponent, which would break the patterns that scripts match.
fn number(value: f64) -> String {
    format!("{value:.14e}").parse::<f64>().unwrap_or(value).to_string()
}
