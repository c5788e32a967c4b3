//! Core (Popescu-Belis and Robba 1998): each entity is credited with its largest piece only.
//!
//! Recall is Σ (largest n − 1), divided by Σ (|k| − 1), so it never exceeds MUC's. Under exclusive
//! core no response entity may be the core of two key entities; that definition is our reading.

use super::Definition;
use super::ratio::{ratio, sum};

pub(super) const CORE: Definition = ratio("Core", |evidence| {
    evidence.both_ways(|side| {
        let mut links = vec![0.0f64; side.sizes().len()];
        for overlap in side.overlaps() {
            links[overlap.entity as usize] = links[overlap.entity as usize].max(overlap.shared - 1.0);
        }
        [sum(links), side.links()]
    })
});

pub(super) const EXCLUSIVE_CORE: Definition = ratio("Exclusive core", |evidence| {
    let best = evidence.best_pairing(|overlap| overlap.shared - 1.0)?;
    evidence.both_ways(|side| [best, side.links()])
});
