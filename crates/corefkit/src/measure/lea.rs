//! LEA (Moosavi and Strube 2016): each entity's share of its pairs that are found, weighted by its size.
//!
//! Recall is Σ n(n − 1) / (|k| − 1), divided by Σ |k|. A singleton earns 1 if it is one on the other side too.

use super::definition::{Definition, MeasureInput, sum};
use super::ratio::{Fraction, both_ways};
use crate::Result;
use crate::table::{Margin, Overlap};

pub(super) const LEA: Definition = Definition::ratio("LEA", tally).of_table().with_plurals();

fn tally(input: &MeasureInput) -> Result<Vec<f64>> {
    Ok(both_ways(input.table, recall))
}

fn recall(margin: Margin) -> Fraction {
    Fraction { earned: sum(margin.overlaps().map(earned_by_cell)), possible: margin.mentions() }
}

fn earned_by_cell(Overlap { size, other_size, shared, credit, .. }: Overlap) -> f64 {
    if size == 1.0 {
        return if other_size == 1.0 { 1.0 } else { 0.0 };
    }
    shared * (shared - 1.0 + 2.0 * credit) / (size - 1.0)
}
