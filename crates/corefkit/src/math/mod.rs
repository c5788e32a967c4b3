//! Algorithms that know nothing of language.

mod assignment;
mod chi_square;
mod components;
mod diff;
mod groups;
mod hypergeometric;
mod key;
mod pairs;
mod partition;
mod resample;
mod row_sums;
mod significance;

pub(crate) use assignment::{Edge, assign};
pub use chi_square::ChiSquare;
pub(crate) use components::Components;
pub(crate) use diff::{Change, diff};
pub(crate) use groups::Groups;
pub(crate) use hypergeometric::expected_n_log_n;
pub(crate) use key::Key;
pub(crate) use pairs::{all_pairs, place_of_pair};
pub(crate) use partition::best_partition;
pub(crate) use resample::{draws, generator, interval, replicates};
pub(crate) use row_sums::{RowSum, RowSums};
pub(crate) use significance::{Swaps, holm};

/// A key that sorts the largest first. `cost` must not be negative, since only then do its bits sort like it.
pub(crate) fn largest_first(cost: f64) -> u64 {
    !cost.to_bits()
}
