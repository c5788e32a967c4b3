//! The title, headline figures and charts of each result.

use std::cmp::Ordering;

use super::chart::{BarValue, Chart, Curve};
use crate::audit::damage_name;
use crate::compare::compared_measures;
use crate::errors::{error_rate, gain, shown_measures};
use crate::grid::Cell;
use crate::page::Report;
use crate::wording::{counted, grouped, spaced, words};
use corefkit::agreement::{Agreement, LinkType};
use corefkit::analysis::audit::{Audit, STEPS};
use corefkit::analysis::compare::Comparison;
use corefkit::analysis::errors::Explanation;
use corefkit::{Choice, Measure, Scores, Scoring};

/// The measures to see first, in this order.
const USUAL_MEASURES: [Measure; 4] = [Measure::Conll, Measure::Mentions, Measure::Lea, Measure::H];

/// How many measures or systems get a headline figure.
const MOST_FIGURES: usize = 4;

/// How many measures of a comparison get a chart.
const MOST_CHARTS: usize = 6;

/// A result that has a full report.
pub trait Illustrated: Report {
    /// `names` are those of the annotations that the report shows. A key is the first.
    fn title(&self, names: &[String]) -> String;

    /// A few figures to see first.
    fn figures(&self) -> Vec<HeadlineFigure>;

    /// The charts of the summary.
    fn charts(&self) -> Vec<Chart>;
}

/// A number at the top of a report.
pub struct HeadlineFigure {
    pub name: String,
    pub text: String,
}

impl HeadlineFigure {
    fn percent(name: impl Into<String>, value: Option<f64>) -> Self {
        Self { name: name.into(), text: Cell::percent(value).text() }
    }

    fn count(name: &str, count: usize) -> Self {
        Self { name: name.into(), text: grouped(count) }
    }
}

/// Each measure's figure: the usual ones first, and then the others in their order.
fn score_figures(scores: &Scores) -> impl Iterator<Item = HeadlineFigure> {
    let mut measures: Vec<Measure> = scores.iter().map(|(measure, _)| measure).collect();
    measures.sort_by_key(|measure| USUAL_MEASURES.iter().position(|usual| usual == measure).unwrap_or(usize::MAX));
    measures.into_iter().map(|measure| HeadlineFigure::percent(measure.title(), scores[measure].value()))
}

fn response_against_key(names: &[String]) -> String {
    let [key, response, ..] = names else { unreachable!("a key and a response were read") };
    format!("{response} against {key}")
}

impl Illustrated for Scoring {
    fn title(&self, names: &[String]) -> String {
        format!("Scores of {}", response_against_key(names))
    }

    fn figures(&self) -> Vec<HeadlineFigure> {
        score_figures(&self.metrics).take(MOST_FIGURES).collect()
    }

    fn charts(&self) -> Vec<Chart> {
        let mut values = Vec::new();
        let mut recalls = Vec::new();
        let mut precisions = Vec::new();
        for (measure, score) in self.metrics.iter() {
            values.push(BarValue::new(measure.title(), score.value()));
            if let Some([recall, precision]) = score.recall_and_precision() {
                recalls.push(BarValue::new(measure.title(), Some(recall)));
                precisions.push(BarValue::new(measure.title(), Some(precision)));
            }
        }
        vec![
            Chart::bars("F1 or value of each measure", values),
            Chart::bars("Recall", recalls),
            Chart::bars("Precision", precisions),
        ]
    }
}

impl Illustrated for Explanation {
    fn title(&self, names: &[String]) -> String {
        format!("Errors of {}", response_against_key(names))
    }

    fn figures(&self) -> Vec<HeadlineFigure> {
        let mut figures: Vec<HeadlineFigure> = score_figures(&self.metrics).take(1).collect();
        figures.push(HeadlineFigure::count("Errors", self.errors.len()));
        figures.push(HeadlineFigure::count("Missed links", self.links.r_errors));
        figures.push(HeadlineFigure::count("Wrong links", self.links.p_errors));
        figures
    }

    fn charts(&self) -> Vec<Chart> {
        let mut charts = Vec::new();
        if let Some(&measure) = shown_measures(self).first() {
            let gains = self.kinds.iter().map(|(kind, fix)| BarValue::new(words(*kind), gain(fix, measure)));
            let title = format!("{} points gained by fixing one kind", measure.title());
            charts.push(Chart::relative_bars(title, gains.collect()));
        }
        charts.push(missed_links_chart(self, "type", "mention type"));
        charts.push(missed_links_chart(self, "class", "class"));
        charts.push(missed_links_chart(self, "distance", "distance in words"));
        charts
    }
}

/// The chart of the breakdown `by`, which its title calls `name`.
fn missed_links_chart(explanation: &Explanation, by: &str, name: &str) -> Chart {
    let breakdowns = explanation.breakdowns.iter().filter(|breakdown| breakdown.by == by);
    let rows = breakdowns.flat_map(|breakdown| &breakdown.rows);
    let rates = rows.map(|row| BarValue::new(&row.value, error_rate(row.links.r_errors, row.links.key_links)));
    Chart::bars(format!("Links missed, in %, by {name}"), rates)
}

impl Illustrated for Comparison {
    fn title(&self, names: &[String]) -> String {
        let key = names.first().expect("a key was read");
        format!("{} compared on {key}", counted(self.systems.len(), "system"))
    }

    fn figures(&self) -> Vec<HeadlineFigure> {
        let title = self.headline.title();
        let mut systems = estimates(self, self.headline);
        systems.sort_by(|a, b| b.value.partial_cmp(&a.value).unwrap_or(Ordering::Equal));
        systems.truncate(MOST_FIGURES);
        systems
            .iter()
            .map(|system| HeadlineFigure::percent(format!("{title}: {}", system.label), system.value))
            .collect()
    }

    fn charts(&self) -> Vec<Chart> {
        let mut measures = vec![self.headline];
        measures.extend(compared_measures(self).into_iter().filter(|&measure| measure != self.headline));
        let mut charts = Vec::new();
        for measure in measures.into_iter().take(MOST_CHARTS) {
            let systems = estimates(self, measure);
            let mut title = String::from(measure.title());
            if systems.iter().any(|system| system.interval.is_some()) {
                title += ", with 95% intervals";
            }
            charts.push(Chart::bars(title, systems));
        }
        charts
    }
}

/// Each system's value of one measure.
fn estimates(comparison: &Comparison, measure: Measure) -> Vec<BarValue> {
    let mut values = Vec::new();
    for system in &comparison.systems {
        if let Some((_, estimate)) = system.metrics.iter().find(|&&(other, _)| other == measure) {
            values.push(BarValue {
                label: system.name.clone(),
                value: estimate.score.value(),
                interval: estimate.interval,
            });
        }
    }
    values
}

impl Illustrated for Audit {
    fn title(&self, _names: &[String]) -> String {
        format!("The measures on {}, as it is damaged", self.key.name)
    }

    fn figures(&self) -> Vec<HeadlineFigure> {
        let &(first_measure, _) = self.measures.first().expect("an audit has a measure");
        let has_conll = self.measures.iter().any(|&(measure, _)| measure == Measure::Conll);
        let measure = if has_conll { Measure::Conll } else { first_measure };
        let mut figures = Vec::new();
        // The first response is the key itself.
        for (name, scores) in self.responses.iter().skip(1) {
            let name = format!("{}: {}", measure.title(), spaced(name));
            figures.push(HeadlineFigure::percent(name, scores[measure].value()));
        }
        figures
    }

    fn charts(&self) -> Vec<Chart> {
        let mut charts = Vec::new();
        for (measure, behaviour) in &self.measures {
            let lines = behaviour
                .curves
                .iter()
                .map(|(damage, curve)| Curve { name: damage_name(*damage), points: svg_points(curve) });
            charts.push(Chart::Lines { title: measure.title().into(), lines: lines.collect() });
        }
        charts
    }
}

/// The steps of a curve that have a value. In SVG, y runs down from the top.
fn svg_points(curve: &[Option<f64>]) -> String {
    let mut points = String::new();
    for (step, value) in curve.iter().enumerate() {
        let Some(value) = value else { continue };
        let x = 100 * step / STEPS;
        let y = 100.0 - 100.0 * value.max(0.0);
        points += &format!("{x},{y:.1} ");
    }
    points
}

impl Illustrated for Agreement {
    fn title(&self, names: &[String]) -> String {
        format!("Agreement among {} annotators", names.len())
    }

    fn figures(&self) -> Vec<HeadlineFigure> {
        vec![
            HeadlineFigure::percent("Krippendorff's alpha, in %", self.alpha.value),
            HeadlineFigure::percent("Mention F1", self.means.mentions),
            HeadlineFigure::percent("Link F1 on shared mentions", self.means.muc_shared),
            HeadlineFigure::count("Disputed decisions", self.items.len()),
        ]
    }

    fn charts(&self) -> Vec<Chart> {
        let mut charts = vec![pairs_chart(self), alpha_chart(self), link_types_chart(self)];
        for breakdown in &self.by {
            if let [attribute] = breakdown.attributes.as_slice() {
                let rates =
                    breakdown.groups.iter().map(|group| BarValue::new(group.values.join(", "), Some(group.error_rate)));
                charts.push(Chart::bars(format!("Disagreement, in %, by {attribute}"), rates));
            }
        }
        charts
    }
}

fn pairs_chart(agreement: &Agreement) -> Chart {
    let names = agreement.annotators.iter().map(|annotator| annotator.name.clone()).collect();
    let values: Vec<Option<f64>> = agreement.pairs.iter().map(|pair| pair.figures.conll).collect();
    Chart::heat("CoNLL F1 of each pair", names, &values)
}

fn alpha_chart(agreement: &Agreement) -> Chart {
    let alpha = &agreement.alpha;
    let mut values = vec![BarValue { label: "all".into(), value: alpha.value, interval: alpha.interval }];
    for annotator in &agreement.annotators {
        values.push(BarValue::new(format!("without {}", annotator.name), annotator.alpha_without));
    }
    Chart::bars("Krippendorff's alpha", values)
}

fn link_types_chart(agreement: &Agreement) -> Chart {
    let known = agreement.link_types.iter().filter(|(kind, links)| *kind != LinkType::Unknown && links.markables > 0);
    Chart::bars("F1 by link type", known.map(|(kind, links)| BarValue::new(kind.name(), links.f1)))
}
