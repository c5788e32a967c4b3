//! Mention detection: the share of each side's mentions that are matched, whatever their entities.

use super::definition::{Definition, MeasureInput};
use super::ratio::{Fraction, both_ways};
use crate::Result;

pub(super) const MENTIONS: Definition = Definition::ratio("Mentions", tally).of_table();

fn tally(input: &MeasureInput) -> Result<Vec<f64>> {
    let earned = f64::from(input.table.matched());
    Ok(both_ways(input.table, |margin| Fraction { earned, possible: margin.mentions() }))
}
