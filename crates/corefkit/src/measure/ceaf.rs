//! CEAF (Luo 2005): the similarity of the best one-to-one pairing of key and response entities.
//!
//! CEAF-m pairs by n and divides by the mentions. CEAF-e pairs by 2n / (|k| + |r|) and divides by the entities.

use super::Definition;
use super::ratio::ratio;

pub(super) const CEAFM: Definition = ratio("CEAF-m", |evidence| {
    let best = evidence.best_pairing(|overlap| overlap.shared)?;
    evidence.both_ways(|side| [best, side.mentions()])
});

pub(super) const CEAFE: Definition = ratio("CEAF-e", |evidence| {
    let best = evidence.best_pairing(|overlap| 2.0 * overlap.shared / (overlap.size + overlap.other_size))?;
    evidence.both_ways(|side| [best, side.entities()])
});
