//! CEAF (Luo 2005): the similarity of the best one-to-one pairing of key and response entities.
//!
//! CEAF-m pairs by n and divides by the mentions. CEAF-e pairs by 2n / (|k| + |r|) and divides by the entities.

use super::Definition;
use super::ratio::{best_pairs, ratio};
use crate::table::{Overlap, Table};
use crate::{Monitor, Result};

pub(super) const CEAFM: Definition = ratio("CEAF-m", |evidence| {
    let best = evidence.best_pairing(shared)?;
    evidence.both_ways(|side| [best, side.mentions()])
})
.with_plurals();

pub(super) const CEAFE: Definition = ratio("CEAF-e", |evidence| {
    let best = evidence.best_pairing(dice)?;
    evidence.both_ways(|side| [best, side.entities()])
})
.with_plurals();

fn shared(overlap: Overlap) -> f64 {
    overlap.shared + overlap.joint_credit
}

fn dice(overlap: Overlap) -> f64 {
    2.0 * shared(overlap) / (overlap.size + overlap.other_size)
}

/// The key entities that CEAF-e pairs, each with its similarity.
pub(crate) fn ceafe_pairs(table: &Table, monitor: &dyn Monitor) -> Result<Vec<(u32, f64)>> {
    best_pairs(table, monitor, dice)
}
