//! The priority queue of a search for an augmenting path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::ColumnId;

/// The columns whose rows a search has yet to visit: least loss first, and among equals first in, first out.
#[derive(Default)]
pub(super) struct Frontier {
    /// The loss, the time of arrival, and the column. Losses are never negative, so their bits sort like them.
    heap: BinaryHeap<Reverse<(u64, u32, ColumnId)>>,
    arrivals: u32,
}

impl Frontier {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.arrivals = 0;
    }

    #[inline]
    pub fn push(&mut self, column: ColumnId, loss: f64) {
        self.arrivals += 1;
        self.heap.push(Reverse((loss.to_bits(), self.arrivals, column)));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(ColumnId, f64)> {
        let Reverse((loss_bits, _, column)) = self.heap.pop()?;
        Some((column, f64::from_bits(loss_bits)))
    }
}
