//! Values as numbers that mean the same in every document.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

/// A hash that stands in for a value, such as a word. It is the same in every run.
///
/// It has 64 bits, so values with the same key are taken to be the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u64);

impl Key {
    /// The key of no value. It is the default.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn of(value: impl Hash) -> Self {
        Self(FixedState::default().hash_one(value))
    }

    /// The key of a sequence that goes on with `next`.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self::of((self, next))
    }

    /// Half of its bits, to pick a slot in a table.
    #[inline]
    pub fn shortened(self) -> u32 {
        (self.0 >> 32) as u32 ^ self.0 as u32
    }
}
