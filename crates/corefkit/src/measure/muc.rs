//! MUC (Vilain et al. 1995): the share of the links needed to join each entity that the other side has.
//!
//! Recall is Σ (n − 1) over the cells, divided by Σ (|k| − 1). Singletons have no links and do not count.

use super::Definition;
use super::ratio::{ratio, sum};
use crate::table::Margin;

pub(super) const MUC: Definition =
    ratio("MUC", |evidence| evidence.both_ways(|side| [found_links(side), side.links()]));

fn found_links(side: Margin) -> f64 {
    sum(side.overlaps().map(|overlap| overlap.shared - 1.0))
}
