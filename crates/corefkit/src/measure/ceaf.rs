//! CEAF (Luo 2005): the similarity of the best one-to-one pairing of key and response entities.
//!
//! CEAF-m pairs by n and divides by the mentions. CEAF-e pairs by 2n / (|k| + |r|) and divides by the entities.

use super::definition::{Definition, MeasureInput};
use super::ratio::{Fraction, PairedEntity, best_pairs, best_total, both_ways};
use crate::table::{Overlap, Table};
use crate::{Monitor, Result};

pub(super) const CEAFM: Definition = Definition::ratio("CEAF-m", tally_by_mentions).of_table().with_plurals();

pub(super) const CEAFE: Definition = Definition::ratio("CEAF-e", tally_by_entities).of_table().with_plurals();

fn tally_by_mentions(input: &MeasureInput) -> Result<Vec<f64>> {
    let earned = best_total(input, shared)?;
    Ok(both_ways(input.table, |margin| Fraction { earned, possible: margin.mentions() }))
}

fn tally_by_entities(input: &MeasureInput) -> Result<Vec<f64>> {
    let earned = best_total(input, dice)?;
    Ok(both_ways(input.table, |margin| Fraction { earned, possible: margin.entities() }))
}

fn shared(overlap: Overlap) -> f64 {
    overlap.shared + overlap.joint_credit
}

fn dice(overlap: Overlap) -> f64 {
    2.0 * shared(overlap) / (overlap.size + overlap.other_size)
}

/// The key entities that CEAF-e pairs with a response entity.
pub fn ceafe_pairs(table: &Table, monitor: &dyn Monitor) -> Result<Vec<PairedEntity>> {
    best_pairs(table, monitor, dice)
}
