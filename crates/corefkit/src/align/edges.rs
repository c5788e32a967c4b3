//! A key's and a response's ids as the edges of the assignment solver: the key has the rows, the response the columns.

use crate::math::Edge;
use crate::{Both, Id};

impl Edge {
    #[inline]
    pub(crate) fn between<I: Id>(ends: Both<I>, weight: f64) -> Self {
        Self { row: ends.key.number(), column: ends.response.number(), weight }
    }

    #[inline]
    pub(crate) fn ends<I: Id>(&self) -> Both<I> {
        Both { key: I::new(self.row), response: I::new(self.column) }
    }
}
