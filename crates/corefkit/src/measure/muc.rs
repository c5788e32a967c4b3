//! MUC (Vilain et al. 1995): the share of the links needed to join each entity that the other side has.
//!
//! Recall is Σ (n − 1) over the cells, divided by Σ (|k| − 1). Singletons have no links and do not count.

use super::Definition;
use super::ratio::{ratio, sum};
use crate::table::Margin;

pub(super) const MUC: Definition = ratio("MUC", |evidence| {
    evidence.both_ways(|side| {
        let [found, wanted] = if evidence.is_of_members { singletons(side) } else { [0.0; 2] };
        [found + found_links(side), wanted + side.links()]
    })
})
.with_plurals();

fn found_links(side: Margin) -> f64 {
    sum(side.overlaps().filter(|overlap| overlap.shared > 0.0).map(|overlap| overlap.shared + overlap.credit - 1.0))
}

/// Among a plural's members a singleton has one link, which is found if it is a singleton on the other side too.
fn singletons(side: Margin) -> [f64; 2] {
    let found = side.overlaps().filter(|overlap| overlap.size == 1.0 && overlap.other_size == 1.0).count();
    [found as f64, side.sizes().iter().filter(|&&size| size == 1).count() as f64]
}
