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
    /// From each group's `[total, hits]`. Nothing with one group, or if all or none are hits.
    pub fn of(groups: &[[f64; 2]]) -> Option<Self> {
        let grand_total: f64 = groups.iter().map(|[total, _]| total).sum();
        let total_hits: f64 = groups.iter().map(|[_, hits]| hits).sum();
        let rate = total_hits / grand_total;
        let has_hits_and_misses = 0.0 < rate && rate < 1.0;
        if !has_hits_and_misses {
            return None;
        }
        let residuals: Vec<f64> = groups.iter().map(|&[total, hits]| residual(hits, total * rate)).collect();
        // A group's misses are off by as much as its hits. Dividing by their rate adds their terms to the sum.
        let statistic = residuals.iter().map(|residual| residual * residual).sum::<f64>() / (1.0 - rate);
        let degrees_of_freedom = groups.len() - 1;
        // There is no such distribution for one group.
        let distribution = ChiSquared::new(degrees_of_freedom as f64).ok()?;
        let rarer_rate = rate.min(1.0 - rate);
        let has_small_counts = groups.iter().any(|[total, _]| total * rarer_rate < LEAST_EXPECTED);
        Some(Self { statistic, degrees_of_freedom, p: distribution.sf(statistic), residuals, has_small_counts })
    }
}

fn residual(observed: f64, expected: f64) -> f64 {
    (observed - expected) / expected.sqrt()
}
