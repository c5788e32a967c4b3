//! What the measures with a recall and a precision have in common.

use super::{Definition, Evidence, Ratio, Score};
use crate::Result;
use crate::math::{Edge, assign};
use crate::table::{Margin, Overlap};

/// A measure whose tally is the numerator and denominator of recall, then of precision.
pub(super) const fn ratio(title: &'static str, tally: fn(&Evidence) -> Result<Vec<f64>>) -> Definition {
    Definition { title, width: 4, tally, formula: |tally, undefined| Score::Ratio(Ratio::of(values(tally), undefined)) }
}

/// A tally as an array, so that a formula can name its values.
pub(super) fn values<const N: usize>(tally: &[f64]) -> [f64; N] {
    std::array::from_fn(|index| tally[index])
}

impl Evidence<'_> {
    /// The tally of a measure whose precision is its `recall` with the sides swapped.
    pub(super) fn both_ways(&self, recall: impl Fn(Margin) -> [f64; 2]) -> Result<Vec<f64>> {
        Ok([recall(self.table.key()), recall(self.table.response())].concat())
    }

    /// The greatest total `similarity` over one-to-one pairings of key and response entities.
    pub(super) fn best_pairing(&self, similarity: impl Fn(Overlap) -> f64) -> Result<f64> {
        let (key, response) = (self.table.key(), self.table.response());
        let cells = self.table.cells().iter().zip(key.overlaps());
        let edges =
            cells.map(|(cell, overlap)| Edge { row: cell.key, column: cell.response, weight: similarity(overlap) });
        let edges: Vec<Edge> = edges.filter(|edge| edge.weight > 0.0).collect();
        let chosen = assign(key.sizes().len(), response.sizes().len(), &edges, self.monitor)?;
        Ok(sum(chosen.into_iter().map(|index| edges[index as usize].weight)))
    }
}

/// Unlike `Iterator::sum`, this is 0 for no terms, and never −0.
pub(super) fn sum(terms: impl IntoIterator<Item = f64>) -> f64 {
    terms.into_iter().fold(0.0, |sum, term| sum + term)
}
