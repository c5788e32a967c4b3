//! Adjusted H, our addition: (I − E) / (mean of H(K) and H(R) − E), where E is the mutual information
//! that random partitions with these entity sizes would have. It is 1 when the denominator is 0.
//!
//! Times N, each of these quantities is N log N plus or minus sums of n log n, and N log N cancels.

use super::ratio::{sum, values};
use super::score::discounted;
use super::{Definition, MeasureInput, Score};
use crate::Result;
use crate::math::expected_n_log_n;
use crate::settings::ZeroDivision;
use crate::table::Margin;

pub(super) const H_ADJUSTED: Definition =
    Definition { title: "Adjusted H", width: 6, takes_plurals: false, tally, formula };

fn n_log_n(n: u32) -> f64 {
    if n < 2 { 0.0 } else { f64::from(n) * f64::from(n).log2() }
}

/// Each size of two or more, in order, and how often it occurs. Smaller ones add nothing to any sum.
fn histogram(sizes: impl Iterator<Item = u32>) -> Vec<(u32, f64)> {
    let mut sizes: Vec<u32> = sizes.filter(|&size| size > 1).collect();
    sizes.sort_unstable();
    sizes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f64)).collect()
}

fn tally(&MeasureInput { table, .. }: &MeasureInput) -> Result<Vec<f64>> {
    let matched = table.matched();
    let [key, response] =
        [table.key(), table.response()].map(|side: Margin| histogram(side.matched_sizes().iter().copied()));
    let cells = histogram(table.cells().iter().map(|cell| cell.shared));
    let total = |sizes: &[(u32, f64)]| sum(sizes.iter().map(|&(size, count)| count * n_log_n(size)));
    let largest = |sizes: &[(u32, f64)]| sizes.last().map_or(0, |&(size, _)| size);
    let values: Vec<f64> = (0..=largest(&key).min(largest(&response))).map(n_log_n).collect();
    let pairs = key.iter().flat_map(|a| response.iter().map(move |b| (a, b)));
    let expected = sum(pairs.map(|(a, b)| a.1 * b.1 * expected_n_log_n(a.0, b.0, matched, &values)));
    let most = (total(&key) + total(&response)) / 2.0;
    Ok(vec![total(&cells), expected, most, matched.into(), table.key().mentions(), table.response().mentions()])
}

fn formula(tally: &[f64], _: ZeroDivision) -> Score {
    let [observed, expected, most, matched, key_mentions, response_mentions] = values(tally);
    let adjusted = if most > expected { (observed - expected) / (most - expected) } else { 1.0 };
    Score::Value { value: Some(discounted(adjusted, matched, key_mentions + response_mentions)) }
}
