//! B³ (Bagga and Baldwin 1998): for each mention, the share of its entity that is found with it.
//!
//! Recall is Σ n² / |k| over the cells, divided by Σ |k|. An unmatched mention earns nothing.

use super::Definition;
use super::ratio::{ratio, sum};

pub(super) const BCUB: Definition = ratio("B³", |evidence| {
    evidence.both_ways(|side| {
        [sum(side.overlaps().map(|overlap| (overlap.shared + overlap.credit).powi(2) / overlap.size)), side.mentions()]
    })
})
.with_plurals();
