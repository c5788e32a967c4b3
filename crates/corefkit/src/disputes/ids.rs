//! The numbers of annotators, and of their sides in one document.

use crate::id::id_type;
use crate::math::all_pairs;
use crate::{Corpus, Id};

id_type! {
    /// An annotator: the place of their corpus among all.
    pub(crate) struct AnnotatorId;
}

id_type! {
    /// One annotation of a document: its annotator's place among those who did that document.
    pub(crate) struct SideId;
}

impl AnnotatorId {
    pub fn corpus(self, corpora: &[Corpus]) -> &Corpus {
        &corpora[self.index()]
    }
}

/// Two annotators or two sides. The first plays the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct IdPair<I> {
    pub first: I,
    pub second: I,
}

impl<I: Id> IdPair<I> {
    /// Every pair among `count`, in the order (0, 1), (0, 2), … (1, 2), …
    pub fn all(count: usize) -> impl Iterator<Item = Self> {
        all_pairs(count).map(|[first, second]| Self { first: I::from_index(first), second: I::from_index(second) })
    }

    pub fn contains(self, id: I) -> bool {
        self.first == id || self.second == id
    }
}
