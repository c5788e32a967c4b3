//! Adjusted H, our addition: (I − E) / (mean of H(K) and H(R) − E), where E is the mutual information
//! that random partitions with these entity sizes would have. It is 1 when the denominator is 0.
//!
//! Times N, each of these quantities is N log N plus or minus sums of n log n, and N log N cancels.

use super::definition::{Definition, MeasureInput, sum, values};
use super::score::{Score, discounted};
use crate::Result;
use crate::math::expected_n_log_n;
use crate::settings::ZeroDivision;

pub(super) const H_ADJUSTED: Definition =
    Definition { title: "Adjusted H", width: 6, takes_plurals: false, is_of_table: true, tally, formula };

/// The entities or cells of one size.
struct SizeClass {
    size: u32,
    count: f64,
}

fn tally(&MeasureInput { table, .. }: &MeasureInput) -> Result<Vec<f64>> {
    let matched = table.matched();
    let key = size_classes(table.key().matched_sizes().iter().copied());
    let response = size_classes(table.response().matched_sizes().iter().copied());
    let cells = size_classes(table.cells().iter().map(|cell| cell.shared));
    let observed = total_n_log_n(&cells);
    let expected = expected_total(&key, &response, matched);
    let most = (total_n_log_n(&key) + total_n_log_n(&response)) / 2.0;
    Ok(vec![observed, expected, most, matched.into(), table.key().mentions(), table.response().mentions()])
}

/// Each size of two or more, in order. Smaller ones add nothing to any sum.
fn size_classes(sizes: impl Iterator<Item = u32>) -> Vec<SizeClass> {
    let mut sizes: Vec<u32> = sizes.filter(|&size| size > 1).collect();
    sizes.sort_unstable();
    sizes.chunk_by(u32::eq).map(|equal| SizeClass { size: equal[0], count: equal.len() as f64 }).collect()
}

fn n_log_n(n: u32) -> f64 {
    if n < 2 { 0.0 } else { f64::from(n) * f64::from(n).log2() }
}

fn total_n_log_n(classes: &[SizeClass]) -> f64 {
    sum(classes.iter().map(|class| class.count * n_log_n(class.size)))
}

/// The sum of n log n over the cells that is expected if the `matched` mentions are dealt out at random.
///
/// Entities of one size are alike in this, so the work grows with the distinct sizes and not with the entities.
fn expected_total(key: &[SizeClass], response: &[SizeClass], matched: u32) -> f64 {
    let (Some(largest_row), Some(largest_column)) = (key.last(), response.last()) else { return 0.0 };
    let by_cell_size: Vec<f64> = (0..=largest_row.size.min(largest_column.size)).map(n_log_n).collect();
    let mut total = 0.0;
    for rows in key {
        for columns in response {
            total += rows.count * columns.count * expected_n_log_n(rows.size, columns.size, matched, &by_cell_size);
        }
    }
    total
}

fn formula(tally: &[f64], _: ZeroDivision) -> Score {
    let [observed, expected, most, matched, key_mentions, response_mentions] = values(tally);
    let adjusted = if most > expected { (observed - expected) / (most - expected) } else { 1.0 };
    Score::Value { value: Some(discounted(adjusted, matched, key_mentions + response_mentions)) }
}
