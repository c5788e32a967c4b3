//! A value for the key and one for the response.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two annotations that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    /// The annotation that is taken as right.
    Key,
    /// The annotation that is scored against it.
    Response,
}

impl Party {
    /// The key, then the response.
    pub const BOTH: [Self; 2] = [Self::Key, Self::Response];

    /// The one that this is compared with.
    pub fn other(self) -> Self {
        match self {
            Self::Key => Self::Response,
            Self::Response => Self::Key,
        }
    }

    /// What messages call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Response => "response",
        }
    }
}

/// A value for the key and one for the response. Code that treats them alike indexes it by [`Party`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Both<T> {
    /// The key's.
    pub key: T,
    /// The response's.
    pub response: T,
}

impl<T> Both<T> {
    /// Asks `value` for the key's, and then for the response's.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Party) -> T) -> Self {
        Self { key: value(Party::Key), response: value(Party::Response) }
    }

    /// Converts each of the two.
    #[inline]
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Both<U> {
        Both { key: convert(self.key), response: convert(self.response) }
    }

    /// Borrows each of the two.
    #[inline]
    pub fn as_ref(&self) -> Both<&T> {
        Both { key: &self.key, response: &self.response }
    }
}

impl<T> Both<Option<T>> {
    /// The two values, if neither is missing.
    #[inline]
    pub fn complete(self) -> Option<Both<T>> {
        Some(Both { key: self.key?, response: self.response? })
    }
}

impl<T> Index<Party> for Both<T> {
    type Output = T;

    #[inline]
    fn index(&self, party: Party) -> &T {
        match party {
            Party::Key => &self.key,
            Party::Response => &self.response,
        }
    }
}

impl<T> IndexMut<Party> for Both<T> {
    #[inline]
    fn index_mut(&mut self, party: Party) -> &mut T {
        match party {
            Party::Key => &mut self.key,
            Party::Response => &mut self.response,
        }
    }
}
