//! What the measures with a recall and a precision have in common.

use super::{Definition, MeasureInput, Ratio, Score};
use crate::math::{Edge, assign};
use crate::settings::ZeroDivision;
use crate::table::{Margin, Overlap, Table};
use crate::{Monitor, Result};

/// A measure whose tally is the numerator and denominator of recall, then of precision.
pub(super) const fn ratio(title: &'static str, tally: fn(&MeasureInput) -> Result<Vec<f64>>) -> Definition {
    Definition {
        title,
        width: 4,
        takes_plurals: false,
        tally,
        formula: |tally, undefined| Score::Ratio(Ratio::of(values(tally), undefined)),
    }
}

impl Definition {
    pub(super) const fn with_plurals(self) -> Self {
        Self { takes_plurals: true, ..self }
    }
}

/// The score of a tally that holds a headline ratio, then one for each of `names`. Parts with no counts are left out.
pub(super) fn parts(tally: &[f64], names: impl Iterator<Item = &'static str>, undefined: ZeroDivision) -> Score {
    let named = names.zip(tally[4..].chunks(4)).filter(|(_, counts)| counts.iter().any(|&count| count > 0.0));
    let parts = named.map(|(name, counts)| (name, Ratio::of(values(counts), undefined))).collect();
    Score::Parts { whole: Ratio::of(values(tally), undefined), parts }
}

/// A tally as an array, so that a formula can name its values.
pub(super) fn values<const N: usize>(tally: &[f64]) -> [f64; N] {
    std::array::from_fn(|index| tally[index])
}

impl MeasureInput<'_> {
    /// The tally of a measure whose precision is its `recall` with the sides swapped.
    pub(super) fn both_ways(&self, recall: impl Fn(Margin) -> [f64; 2]) -> Result<Vec<f64>> {
        Ok([recall(self.table.key()), recall(self.table.response())].concat())
    }

    /// The greatest total `similarity` over one-to-one pairings of key and response entities.
    pub(super) fn best_pairing(&self, similarity: impl Fn(Overlap) -> f64) -> Result<f64> {
        Ok(sum(best_pairs(self.table, self.monitor, similarity)?.into_iter().map(|(_, similarity)| similarity)))
    }
}

/// The key entities of the best one-to-one pairing, each with its `similarity`.
pub(super) fn best_pairs(
    table: &Table,
    monitor: &dyn Monitor,
    similarity: impl Fn(Overlap) -> f64,
) -> Result<Vec<(u32, f64)>> {
    let cells = table.cells().iter().zip(table.key().overlaps());
    let mut edges: Vec<Edge> = cells
        .map(|(cell, overlap)| Edge { row: cell.key, column: cell.response, weight: similarity(overlap) })
        .collect();
    edges.retain(|edge| edge.weight > 0.0);
    let chosen = assign(table.key().sizes().len(), table.response().sizes().len(), &edges, monitor)?;
    Ok(chosen.into_iter().map(|index| (edges[index as usize].row, edges[index as usize].weight)).collect())
}

/// Unlike `Iterator::sum`, this is 0 for no terms, and never −0.
pub(super) fn sum(terms: impl IntoIterator<Item = f64>) -> f64 {
    terms.into_iter().fold(0.0, |sum, term| sum + term)
}
