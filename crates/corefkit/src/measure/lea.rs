//! LEA (Moosavi and Strube 2016): each entity's share of its pairs that are found, weighted by its size.
//!
//! Recall is Σ n(n − 1) / (|k| − 1), divided by Σ |k|. A singleton earns 1 if it is one on the other side too.

use super::Definition;
use super::ratio::{ratio, sum};
use crate::table::Overlap;

pub(super) const LEA: Definition =
    ratio("LEA", |evidence| evidence.both_ways(|side| [sum(side.overlaps().map(resolved)), side.mentions()]))
        .with_plurals();

fn resolved(Overlap { size, other_size, shared, credit, .. }: Overlap) -> f64 {
    if size == 1.0 { f64::from(other_size == 1.0) } else { shared * (shared - 1.0 + 2.0 * credit) / (size - 1.0) }
}
