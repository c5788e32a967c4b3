//! What the CoNLL-2012 reference scorer, `scorer.pl`, prints as its totals.

use corefkit::measure::Ratio;
use corefkit::settings::Metrics;
use corefkit::{Corpus, Diagnostic, Measure, Monitor, Result, Score, Settings};

use super::conll_sums::PerlScoring;

/// Its measures, in the order of `all`.
pub const MEASURES: [Measure; 5] = [Measure::Muc, Measure::Bcub, Measure::Ceafm, Measure::Ceafe, Measure::Blanc];

const DASHES: &str = "--------------------------------------------------------------------------";

/// The totals of `measures`, and the warnings. Several measures get a heading each, as under `all`.
pub fn report(
    key: &Corpus,
    response: &Corpus,
    measures: &[Measure],
    monitor: &dyn Monitor,
) -> Result<(String, Vec<Diagnostic>)> {
    let settings = settings_for(measures);
    let scored = PerlScoring::new(key, response, &settings, monitor)?;
    let mut out = format!("version: 8.01 corefkit {}\n", env!("CARGO_PKG_VERSION"));
    for &measure in measures {
        if measures.len() > 1 {
            out += &format!("\nMETRIC {measure}:\n");
        }
        out += &totals(&scored, measure, monitor)?;
    }
    Ok((out, scored.scoring.warnings))
}

/// The defaults are scorer.pl's. It prints the mentions with every measure.
#[allow(clippy::field_reassign_with_default, reason = "other crates cannot write `Settings` as a literal")]
fn settings_for(measures: &[Measure]) -> Settings {
    let mut settings = Settings::default();
    settings.metrics = Metrics::Only([&[Measure::Mentions], measures].concat());
    settings
}

fn totals(scored: &PerlScoring, measure: Measure, monitor: &dyn Monitor) -> Result<String> {
    let scores = &scored.scoring.metrics;
    let mut out = String::from("\n====== TOTALS =======\n");
    if let Score::Ratio(mentions) = &scores[Measure::Mentions] {
        out += &line("Identification of Mentions", mentions);
    }
    match scores[measure] {
        Score::Ratio(ratio) => out += &line("Coreference", &scored.resummed(measure, ratio, monitor)?),
        Score::Blanc { recall, precision, f1, coreference, non_coreference } => {
            let mean =
                Ratio { recall, precision, f1, recall_counts: [recall, 1.0], precision_counts: [precision, 1.0] };
            out += "\nCoreference:\n";
            out += &line("Coreference links", &coreference);
            out += &line("Non-coreference links", &non_coreference);
            out += &line("BLANC", &mean);
        }
        // scorer.pl has no measure of another form.
        _ => {}
    }
    Ok(out)
}

fn line(name: &str, ratio: &Ratio) -> String {
    let recall = fraction(ratio.recall_counts, ratio.recall);
    let precision = fraction(ratio.precision_counts, ratio.precision);
    format!("{name}: Recall: {recall}\tPrecision: {precision}\tF1: {}%\n{DASHES}\n", percent(ratio.f1))
}

/// As in `(2 / 3) 66.66%`.
fn fraction([numerator, denominator]: [f64; 2], value: f64) -> String {
    format!("({} / {}) {}%", number(numerator), number(denominator), percent(value))
}

/// Cut off after two decimals, and not rounded.
fn percent(fraction: f64) -> String {
    number((fraction * 10000.0).trunc() / 100.0)
}

/// Like C's `%.15g`, but never with an exponent, which would break the patterns that scripts match.
fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.14e}").parse().expect("every float that is written can be read");
    rounded.to_string()
}
