//! Pearson's test of independence, for a table with two columns.

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// Expected counts below this make the test unreliable.
const LEAST_EXPECTED: f64 = 5.0;

/// Whether a rate differs between groups, without Yates' correction.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChiSquare {
    /// Pearson's statistic.
    pub statistic: f64,
    /// The number of groups, less 1.
    pub degrees_of_freedom: usize,
    /// The chance of a statistic this large if the rate is the same in every group.
    pub p: f64,
    /// For each group, (hits − expected hits) / √(expected hits).
    pub residuals: Vec<f64>,
    /// Whether an expected count is under 5.
    pub has_small_counts: bool,
}

impl ChiSquare {
    /// From each group's total and hits. Nothing with one group, or if all or none are hits.
    pub fn of(groups: &[[f64; 2]]) -> Option<Self> {
        let [total, hits] = [0, 1].map(|column| groups.iter().map(|group| group[column]).sum::<f64>());
        let rate = Some(hits / total).filter(|&rate| 0.0 < rate && rate < 1.0)?;
        let residuals: Vec<f64> =
            groups.iter().map(|[total, hits]| (hits - total * rate) / (total * rate).sqrt()).collect();
        let statistic = residuals.iter().map(|residual| residual * residual).sum::<f64>() / (1.0 - rate);
        let degrees_of_freedom = groups.len() - 1;
        let p = ChiSquared::new(degrees_of_freedom as f64).ok()?.sf(statistic);
        let has_small_counts = groups.iter().any(|[total, _]| total * rate.min(1.0 - rate) < LEAST_EXPECTED);
        Some(Self { statistic, degrees_of_freedom, p, residuals, has_small_counts })
    }
}
