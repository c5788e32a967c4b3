//! The nodes of a mention: a span, perhaps with gaps.

use std::cmp::Ordering;

use super::{NodeId, Span};
use crate::Id;

/// A set of nodes. Extents sort in text order: earlier start first, then the longer one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Extent {
    span: Span,
    /// Two or more separated parts, if there are gaps.
    parts: Option<Box<Parts>>,
}

/// Boxed as a whole, so that the usual, continuous extent stays small.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Parts {
    spans: Vec<Span>,
}

impl Extent {
    /// The union of `parts`, or nothing if they hold no node.
    pub fn from_parts(parts: impl IntoIterator<Item = Span>) -> Option<Self> {
        let mut parts: Vec<Span> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        parts.sort_unstable();
        // Joins each part to the one before it if they touch or overlap. `dedup_by` does that in place.
        parts.dedup_by(|next, previous| {
            let touches = next.start <= previous.end;
            if touches {
                previous.end = previous.end.max(next.end);
            }
            touches
        });
        let span = parts.first()?.hull(*parts.last()?);
        if parts.len() == 1 {
            return Some(span.into());
        }
        Some(Self { span, parts: Some(Box::new(Parts { spans: parts })) })
    }

    /// From the first node to the last, gaps included.
    pub fn span(&self) -> Span {
        self.span
    }

    /// The continuous parts, in order.
    pub fn parts(&self) -> &[Span] {
        match &self.parts {
            Some(parts) => &parts.spans,
            None => std::slice::from_ref(&self.span),
        }
    }

    /// Whether there are gaps.
    pub fn is_discontinuous(&self) -> bool {
        self.parts.is_some()
    }

    /// The nodes, in order.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> + Clone + '_ {
        self.parts().iter().flat_map(|part| part.nodes())
    }

    /// The number of nodes.
    pub fn size(&self) -> u32 {
        self.parts().iter().map(|part| part.len()).sum()
    }

    /// Whether `node` is one of the nodes.
    pub fn contains(&self, node: NodeId) -> bool {
        let parts = self.parts();
        let parts_before = parts.partition_point(|part| part.end <= node.number());
        parts.get(parts_before).is_some_and(|part| part.has_node(node))
    }

    /// The number of nodes in both.
    pub fn overlap(&self, other: &Self) -> u32 {
        let mut parts = self.parts();
        let mut other_parts = other.parts();
        let mut common_nodes = 0;
        while let ([part, later @ ..], [other_part, other_later @ ..]) = (parts, other_parts) {
            common_nodes += part.overlap(*other_part);
            // The part that ends first cannot reach any later part of the other extent.
            if part.end <= other_part.end {
                parts = later;
            } else {
                other_parts = other_later;
            }
        }
        common_nodes
    }

    /// Whether every node of `other` is one of these.
    pub fn covers(&self, other: &Self) -> bool {
        self.overlap(other) == other.size()
    }

    /// A number that sorts like the extent, gaps aside: the start, then the end inverted so that a later one is less.
    pub(crate) fn rank(&self) -> u64 {
        (u64::from(self.span.start) << 32) | u64::from(!self.span.end)
    }
}

impl From<Span> for Extent {
    fn from(span: Span) -> Self {
        Self { span, parts: None }
    }
}

impl Ord for Extent {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_span = self.rank().cmp(&other.rank());
        if by_span.is_ne() || (self.parts.is_none() && other.parts.is_none()) {
            return by_span;
        }
        let larger_first = other.size().cmp(&self.size());
        larger_first.then_with(|| self.parts().cmp(other.parts()))
    }
}

impl PartialOrd for Extent {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extent(parts: &[(u32, u32)]) -> Extent {
        Extent::from_parts(parts.iter().map(|&(start, end)| Span::new(start, end))).unwrap()
    }

    #[test]
    fn touching_parts_are_one_span() {
        assert_eq!(extent(&[(3, 5), (0, 3), (1, 2)]), Span::new(0, 5).into());
    }

    #[test]
    fn gaps_hold_no_nodes() {
        let gapped = extent(&[(0, 2), (5, 8)]);
        assert_eq!(gapped.size(), 5);
        assert!(gapped.contains(NodeId::new(5)));
        assert!(!gapped.contains(NodeId::new(2)));
        assert!(!gapped.contains(NodeId::new(8)));
        assert_eq!(gapped.overlap(&extent(&[(1, 6), (7, 9)])), 3);
    }

    #[test]
    fn longer_extents_come_first() {
        let ordered = [extent(&[(0, 8)]), extent(&[(0, 2), (5, 8)]), extent(&[(0, 3)]), extent(&[(1, 9)])];
        assert!(ordered.is_sorted());
    }
}
