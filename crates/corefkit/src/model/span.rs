//! Half-open ranges that know what they count.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use super::NodeId;
use crate::Id;

/// The unit of a span over words and empty nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nodes;

/// The unit of a span over UTF-8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes;

/// The unit of a span over Unicode code points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chars;

/// The positions from `start` up to, but not including, `end`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span<Unit = Nodes> {
    /// The first position.
    pub start: u32,
    /// The position after the last.
    pub end: u32,
    unit: PhantomData<Unit>,
}

impl<Unit: Copy> Span<Unit> {
    /// The span `start..end`.
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end, unit: PhantomData }
    }

    /// The span of one position.
    pub const fn at(position: u32) -> Self {
        Self::new(position, position + 1)
    }

    /// The number of positions.
    pub const fn len(self) -> u32 {
        self.end.saturating_sub(self.start)
    }

    /// Whether there are no positions.
    pub const fn is_empty(self) -> bool {
        self.end <= self.start
    }

    /// Whether `position` is inside.
    pub const fn contains(self, position: u32) -> bool {
        self.start <= position && position < self.end
    }

    /// Whether all of `other` is inside.
    pub const fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The number of positions in both.
    pub fn overlap(self, other: Self) -> u32 {
        self.end.min(other.end).saturating_sub(self.start.max(other.start))
    }

    /// The number of positions between them.
    pub fn distance(self, other: Self) -> u32 {
        self.start.max(other.start).saturating_sub(self.end.min(other.end))
    }

    /// The shortest span that covers both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The positions, one by one.
    pub const fn positions(self) -> Range<u32> {
        self.start..self.end
    }

    /// The positions, for slicing.
    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Span<Nodes> {
    /// The span of one node.
    #[inline]
    pub fn of_node(node: NodeId) -> Self {
        Self::at(node.number())
    }

    /// The span from the node `first` to the node `last`, with both.
    #[inline]
    pub fn from_to(first: NodeId, last: NodeId) -> Self {
        Self::new(first.number(), last.number() + 1)
    }

    /// The first node.
    #[inline]
    pub fn first(self) -> NodeId {
        NodeId::new(self.start)
    }

    /// The last node. The span must not be empty.
    #[inline]
    pub fn last(self) -> NodeId {
        NodeId::new(self.end - 1)
    }

    /// Whether `node` is inside.
    #[inline]
    pub fn has_node(self, node: NodeId) -> bool {
        self.contains(node.number())
    }

    /// The nodes, one by one.
    #[inline]
    pub fn nodes(self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + Clone {
        self.positions().map(NodeId::new)
    }
}

impl<Unit> fmt::Debug for Span<Unit> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}..{}", self.start, self.end)
    }
}
