//! The ways to count the places of a text, on the way from one document to the coordinates that several share.
//!
//! Two annotations of one sentence, of which the first has an empty node `∅`:
//!
//! ```text
//! first            can't     ∅    go        second           ca   n't  go
//! nodes            0         1    2         nodes            0    1    2
//! words            0              1         words            0    1    2
//! segments         0    1         2         segments         0    1    2
//! shared nodes     0    1    2    3         shared nodes     0    1    3
//! ```
//!
//! - A *node* ([`NodeId`](crate::model::NodeId)) is a word or an empty node of one document.
//! - A *word* ([`WordId`]) is counted in one document too, but without the empty nodes.
//! - A *segment* ([`SegmentId`]) is a piece of the text that no annotation divides.
//! - A *shared node* ([`SharedNodeId`]) is a segment, or an empty node of any annotation.
//!
//! A `Span<WordId>` counts words, and so on. Outside this folder, shared nodes are plain nodes, spans and extents: they
//! are the nodes of the one text that all sides annotate.

use crate::Id;
use crate::id::id_type;
use crate::model::Span;

id_type! {
    /// The place of a word among the words of its text.
    pub(super) struct WordId;
}

id_type! {
    /// The place of a segment in the merged texts.
    pub(super) struct SegmentId;
}

id_type! {
    /// A place in the shared coordinates.
    pub(super) struct SharedNodeId;
}

id_type! {
    /// One of the ways in which the annotations of a document divide it into words.
    pub(super) struct TokenisationId;
}

impl<I: Id> Span<I> {
    /// The span of just `id`.
    pub(super) fn of_id(id: I) -> Self {
        Self::at(id.number())
    }

    pub(super) fn first_id(self) -> I {
        I::new(self.start)
    }

    /// The span must not be empty.
    pub(super) fn last_id(self) -> I {
        I::new(self.end - 1)
    }

    /// The id after the last.
    pub(super) fn end_id(self) -> I {
        I::new(self.end)
    }
}

impl Span<SharedNodeId> {
    /// From a plain span that is known to be in the shared coordinates.
    pub(super) fn from_plain(span: Span) -> Self {
        Self::new(span.start, span.end)
    }

    /// As the rest of the crate takes it.
    pub(super) fn to_plain(self) -> Span {
        Span::new(self.start, self.end)
    }
}
