//! Core (Popescu-Belis and Robba 1998): each entity is credited with its largest piece only.
//!
//! Recall is Σ (largest n − 1), divided by Σ (|k| − 1), so it never exceeds MUC's. Under exclusive
//! core no response entity may be the core of two key entities; that definition is our reading.

use super::definition::{Definition, MeasureInput, sum};
use super::ratio::{Fraction, best_total, both_ways};
use crate::Result;
use crate::table::Margin;

pub(super) const CORE: Definition = Definition::ratio("Core", tally).of_table();

pub(super) const EXCLUSIVE_CORE: Definition = Definition::ratio("Exclusive core", exclusive_tally).of_table();

fn tally(input: &MeasureInput) -> Result<Vec<f64>> {
    Ok(both_ways(input.table, recall))
}

fn recall(margin: Margin) -> Fraction {
    let mut core_links = margin.sizes().map(|_| 0.0f64);
    for overlap in margin.overlaps() {
        let links = &mut core_links[overlap.entity];
        *links = links.max(overlap.shared - 1.0);
    }
    Fraction { earned: sum(core_links), possible: margin.links() }
}

fn exclusive_tally(input: &MeasureInput) -> Result<Vec<f64>> {
    let earned = best_total(input, |overlap| overlap.shared - 1.0)?;
    Ok(both_ways(input.table, |margin| Fraction { earned, possible: margin.links() }))
}
