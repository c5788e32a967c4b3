//! Where two sequences differ.

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

/// A stretch of the first sequence, and what the second has in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub before: Range<u32>,
    pub after: Range<u32>,
}

/// The changes that turn `before` into `after`, in order.
pub(crate) fn diff<T: Hash + Eq + Default>(
    before: impl Iterator<Item = T>,
    after: impl Iterator<Item = T>,
) -> Vec<Change> {
    let mut input = InternedInput::default();
    input.update_before(before);
    input.update_after(after);
    Diff::compute(Algorithm::Myers, &input)
        .hunks()
        .map(|hunk| Change { before: hunk.before, after: hunk.after })
        .collect()
}
