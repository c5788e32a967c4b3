//! B³ (Bagga and Baldwin 1998): for each mention, the share of its entity that is found with it.
//!
//! Recall is Σ n² / |k| over the cells, divided by Σ |k|. An unmatched mention earns nothing.

use super::definition::{Definition, MeasureInput, sum};
use super::ratio::{Fraction, both_ways};
use crate::Result;
use crate::table::Margin;

pub(super) const BCUB: Definition = Definition::ratio("B³", tally).of_table().with_plurals();

fn tally(input: &MeasureInput) -> Result<Vec<f64>> {
    Ok(both_ways(input.table, recall))
}

fn recall(margin: Margin) -> Fraction {
    let earned = sum(margin.overlaps().map(|overlap| (overlap.shared + overlap.credit).powi(2) / overlap.size));
    Fraction { earned, possible: margin.mentions() }
}
