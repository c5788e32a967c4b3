//! MUC (Vilain et al. 1995): the share of the links needed to join each entity that the other side has.
//!
//! Recall is Σ (n − 1) over the cells, divided by Σ (|k| − 1). Singletons have no links and do not count.

use super::definition::{Definition, MeasureInput, sum};
use super::ratio::{Fraction, both_ways};
use crate::Result;
use crate::table::Margin;

pub(super) const MUC: Definition = Definition::ratio("MUC", tally).of_table().with_plurals();

fn tally(input: &MeasureInput) -> Result<Vec<f64>> {
    if input.is_of_members {
        return Ok(both_ways(input.table, recall_among_members));
    }
    Ok(both_ways(input.table, recall))
}

fn recall(margin: Margin) -> Fraction {
    // Two plural entities may have a cell for their pseudo-mentions alone, and that has no link.
    let shared = margin.overlaps().filter(|overlap| overlap.shared > 0.0);
    Fraction { earned: sum(shared.map(|overlap| overlap.shared + overlap.credit - 1.0)), possible: margin.links() }
}

/// Among a plural's members a singleton has one link, which is found if it is a singleton on the other side too.
fn recall_among_members(margin: Margin) -> Fraction {
    let singletons = margin.sizes().iter().filter(|&&size| size == 1).count();
    let found = margin.overlaps().filter(|overlap| overlap.size == 1.0 && overlap.other_size == 1.0).count();
    let of_links = recall(margin);
    Fraction { earned: found as f64 + of_links.earned, possible: singletons as f64 + of_links.possible }
}
