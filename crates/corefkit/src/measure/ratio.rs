//! What the measures with a recall and a precision have in common.
//!
//! The tally of a ratio is the numerator and the denominator of recall, then those of precision.

use super::definition::{Definition, MeasureInput, sum, values};
use super::score::{Ratio, Score};
use crate::align::ScoredEntityId;
use crate::math::{Edge, assign};
use crate::settings::ZeroDivision;
use crate::table::{Margin, Overlap, Table};
use crate::{Monitor, Result};

/// The number of values in the tally of one ratio.
pub(super) const RATIO_WIDTH: usize = 4;

/// A recall or a precision, before it is divided.
pub(super) struct Fraction {
    pub earned: f64,
    pub possible: f64,
}

impl Definition {
    /// A measure that is one ratio.
    pub const fn ratio(title: &'static str, tally: fn(&MeasureInput) -> Result<Vec<f64>>) -> Self {
        Self { title, width: RATIO_WIDTH, takes_plurals: false, is_of_table: false, tally, formula }
    }

    pub const fn of_table(self) -> Self {
        Self { is_of_table: true, ..self }
    }

    pub const fn with_plurals(self) -> Self {
        Self { takes_plurals: true, ..self }
    }
}

fn formula(tally: &[f64], undefined: ZeroDivision) -> Score {
    Score::Ratio(Ratio::of(values(tally), undefined))
}

/// The tally of a measure whose precision is its `recall` with the sides swapped.
pub(super) fn both_ways(table: &Table, recall: impl Fn(Margin) -> Fraction) -> Vec<f64> {
    let of_key = recall(table.key());
    let of_response = recall(table.response());
    vec![of_key.earned, of_key.possible, of_response.earned, of_response.possible]
}

/// The counts of a measure under which each thing is either right or wrong.
#[derive(Clone, Copy, Default)]
pub(super) struct Hits {
    pub right: usize,
    /// What the key has.
    pub wanted: usize,
    /// What the response has.
    pub given: usize,
}

impl Hits {
    pub fn tally(self) -> [f64; RATIO_WIDTH] {
        [self.right, self.wanted, self.right, self.given].map(|count| count as f64)
    }
}

/// The score of a tally that holds a headline ratio, then one for each of `names`. Parts with no counts are left out.
pub(super) fn with_parts(
    tally: &[f64],
    names: impl IntoIterator<Item = &'static str>,
    undefined: ZeroDivision,
) -> Score {
    let (headline, of_parts) = tally.split_at(RATIO_WIDTH);
    let mut parts = Vec::new();
    for (name, counts) in names.into_iter().zip(of_parts.chunks(RATIO_WIDTH)) {
        if counts.iter().any(|&count| count > 0.0) {
            parts.push((name, Ratio::of(values(counts), undefined)));
        }
    }
    Score::Parts { whole: Ratio::of(values(headline), undefined), parts }
}

/// A key entity that has a partner in the response.
#[derive(Clone, Copy, Debug)]
pub struct PairedEntity {
    /// The key entity.
    pub key: ScoredEntityId,
    /// How alike the two are.
    pub similarity: f64,
}

/// The one-to-one pairing of key and response entities that has the greatest total `similarity`.
pub(super) fn best_pairs(
    table: &Table,
    monitor: &dyn Monitor,
    similarity: impl Fn(Overlap) -> f64,
) -> Result<Vec<PairedEntity>> {
    let cells = table.cells().iter().zip(table.key().overlaps());
    let mut edges: Vec<Edge> =
        cells.map(|(cell, overlap)| Edge::between(cell.entities(), similarity(overlap))).collect();
    edges.retain(|edge| edge.weight > 0.0);
    let chosen = assign(table.key().sizes().len(), table.response().sizes().len(), &edges, monitor)?;
    let chosen_edges = chosen.into_iter().map(|index| edges[index as usize]);
    Ok(chosen_edges.map(|edge| PairedEntity { key: edge.ends().key, similarity: edge.weight }).collect())
}

/// The total similarity of the [`best_pairs`].
pub(super) fn best_total(input: &MeasureInput, similarity: impl Fn(Overlap) -> f64) -> Result<f64> {
    let pairs = best_pairs(input.table, input.monitor, similarity)?;
    Ok(sum(pairs.iter().map(|pair| pair.similarity)))
}
