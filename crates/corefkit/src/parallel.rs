//! Shares out the mentions of one long document, where there are no other documents to keep threads busy.

use rayon::prelude::*;

/// With fewer items than this, waking a thread takes longer than the work.
const MANY: usize = 3_000;

/// What `work` gives for each number below `count`, in order.
pub(crate) fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    if count < MANY { (0..count).map(work).collect() } else { (0..count).into_par_iter().map(work).collect() }
}

/// Both results, of work on `count` items.
pub(crate) fn join<A: Send, B: Send>(
    count: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if count < MANY { (first(), second()) } else { rayon::join(first, second) }
}
