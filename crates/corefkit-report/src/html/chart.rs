//! Charts, with everything worked out that `report.html` needs to draw them.

use corefkit::internal::all_pairs;

use crate::wording::percent;

pub enum Chart {
    Bars {
        title: String,
        bars: Vec<Bar>,
    },
    Lines {
        title: String,
        lines: Vec<Curve>,
    },
    /// A value for each pair of names.
    Heat {
        title: String,
        names: Vec<String>,
        rows: Vec<Vec<Option<Shade>>>,
    },
}

/// One line of a line chart.
pub struct Curve {
    pub name: String,
    /// As SVG lists them, in percent of the width and height.
    pub points: String,
}

/// Lengths are percentages of the chart's width.
pub struct Bar {
    pub label: String,
    pub text: String,
    pub length: f64,
    pub interval: Option<Whisker>,
}

/// The line that shows a bar's interval.
pub struct Whisker {
    pub start: f64,
    pub length: f64,
}

/// One cell of a heat map.
#[derive(Clone)]
pub struct Shade {
    pub text: String,
    /// From 0 for the lowest value to 100 for the highest.
    pub depth: f64,
}

/// A fraction to be drawn as a bar. One that is undefined gets none.
pub struct BarValue {
    pub label: String,
    pub value: Option<f64>,
    /// Its low and its high end.
    pub interval: Option<[f64; 2]>,
}

impl BarValue {
    /// Without an interval.
    pub fn new(label: impl Into<String>, value: Option<f64>) -> Self {
        Self { label: label.into(), value, interval: None }
    }
}

impl Chart {
    /// Bars on a scale from 0 to 100%.
    pub(super) fn bars(title: impl Into<String>, values: impl IntoIterator<Item = BarValue>) -> Self {
        Self::bars_up_to(1.0, title.into(), values)
    }

    /// Bars of which the longest has the full width.
    pub(super) fn relative_bars(title: String, values: Vec<BarValue>) -> Self {
        let greatest = values.iter().filter_map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max);
        Self::bars_up_to(greatest, title, values)
    }

    fn bars_up_to(full_width: f64, title: String, values: impl IntoIterator<Item = BarValue>) -> Self {
        let mut bars = Vec::new();
        for BarValue { label, value, interval } in values {
            let Some(value) = value else { continue };
            let interval = interval.map(|[low, high]| {
                let start = bar_length(low, full_width);
                Whisker { start, length: bar_length(high, full_width) - start }
            });
            bars.push(Bar { label, text: percent(value), length: bar_length(value, full_width), interval });
        }
        Self::Bars { title, bars }
    }

    /// A heat map of fractions. `values` has the first name with each later one, then the second, and so on.
    pub(super) fn heat(title: &str, names: Vec<String>, values: &[Option<f64>]) -> Self {
        let lowest = values.iter().flatten().copied().fold(1.0, f64::min);
        let highest = values.iter().flatten().copied().fold(0.0, f64::max);
        // Values that are nearly equal do not get the full range of shades.
        let spread = (highest - lowest).max(0.01);
        let count = names.len();
        let mut rows = vec![vec![None; count]; count];
        for ([first, second], value) in all_pairs(count).zip(values) {
            let Some(value) = value else { continue };
            let shade = Shade { text: format!("{:.0}", 100.0 * value), depth: 100.0 * (value - lowest) / spread };
            rows[first][second] = Some(shade.clone());
            rows[second][first] = Some(shade);
        }
        Self::Heat { title: title.into(), names, rows }
    }

    /// A single bar, or a single pair, has nothing to be compared with.
    pub(super) fn is_worth_drawing(&self) -> bool {
        match self {
            Self::Bars { bars, .. } => bars.len() > 1,
            Self::Lines { lines, .. } => !lines.is_empty(),
            Self::Heat { names, .. } => names.len() > 2,
        }
    }
}

fn bar_length(value: f64, full_width: f64) -> f64 {
    (100.0 * value / full_width).clamp(0.0, 100.0)
}
