//! One annotation, seen in coordinates that it shares with others.

use std::sync::Arc;

use super::Traits;
use crate::model::{Document, Extent, MentionId, NodeId, Span};

/// From a document's own nodes to the shared ones.
#[derive(Clone, Default)]
pub(super) struct NodeMap {
    /// The shared nodes of each own node.
    pub nodes: Vec<Span>,
    /// The shared nodes that do not count inside this document's mentions, in order.
    pub skipped: Vec<NodeId>,
    /// The letters before each shared node, and before the end. Empty if all documents have the same words.
    pub letter_offsets: Arc<[u32]>,
}

impl NodeMap {
    /// Whether the shared node `boundary` is a later part of one of the document's words.
    pub fn is_inside_a_node(&self, boundary: NodeId) -> bool {
        let node = self.nodes.get(self.nodes.partition_point(|node| node.end <= boundary));
        !self.letter_offsets.is_empty() && node.is_some_and(|node| node.start < boundary)
    }

    fn span(&self, own: Span) -> Span {
        let nodes = |node: NodeId| self.nodes.get(node as usize).copied().unwrap_or_default();
        nodes(own.start).hull(nodes(own.end - 1))
    }

    fn skipped_in(&self, span: Span) -> &[NodeId] {
        let from = self.skipped.partition_point(|&node| node < span.start);
        &self.skipped[from..from + self.skipped[from..].partition_point(|&node| node < span.end)]
    }

    fn extent(&self, own: &Extent) -> Extent {
        let whole = self.span(own.span());
        if !own.is_discontinuous() && self.skipped_in(whole).is_empty() {
            return whole.into();
        }
        let counted = own.parts().iter().map(|&part| self.span(part)).flat_map(|part| {
            let skipped = self.skipped_in(part).iter().copied();
            let starts = [part.start].into_iter().chain(skipped.clone().map(|node| node + 1));
            starts.zip(skipped.chain([part.end])).map(|(start, end)| Span::new(start, end))
        });
        // With nothing left it keeps its place, where only an annotation that has these words can match it.
        Extent::from_parts(counted).unwrap_or(whole.into())
    }
}

/// One annotation of a document, placed by [`align_tokens`](super::align_tokens).
#[derive(Clone)]
pub struct Side<'a> {
    document: &'a Document,
    /// None if the document's own coordinates are the shared ones.
    moved: Option<(NodeMap, Vec<Extent>)>,
    /// The mentions that lie outside the text and were dropped, in order.
    outside: Vec<MentionId>,
    /// Empty until the side is [described](super::describe).
    pub(super) traits: Vec<Traits>,
    /// Whether there was a parse to describe it by.
    pub(super) is_parsed: bool,
    /// Whether each mention's first word was taken for its head.
    pub(super) has_first_word_heads: bool,
}

impl<'a> Side<'a> {
    pub(super) fn new(document: &'a Document, map: Option<NodeMap>, outside: Vec<MentionId>) -> Self {
        let extents = |map: &NodeMap| document.mentions().iter().map(|mention| map.extent(&mention.extent)).collect();
        let moved = map.map(|map| (extents(&map), map)).map(|(extents, map)| (map, extents));
        Self { document, moved, outside, traits: Vec::new(), is_parsed: false, has_first_word_heads: false }
    }

    /// The annotation itself.
    pub fn document(&self) -> &'a Document {
        self.document
    }

    /// Whether the shared coordinates are not the document's own.
    pub(super) fn is_moved(&self) -> bool {
        self.moved.is_some()
    }

    /// The mentions that have a place in the shared text.
    pub fn mentions(&self) -> impl Iterator<Item = MentionId> + Clone + '_ {
        (0..self.document.mentions().len() as MentionId).filter(|mention| self.outside.binary_search(mention).is_err())
    }

    /// A mention's head, type and more, as far as the side was [described](super::describe).
    #[inline]
    pub fn traits(&self, mention: MentionId) -> Traits {
        self.traits.get(mention as usize).copied().unwrap_or_default()
    }

    /// Leaves out the mentions that do not count, given each one's id and its span in the shared coordinates.
    pub(crate) fn restrict(&mut self, counts: impl Fn(MentionId, Span) -> bool) {
        let beyond: Vec<MentionId> = self.mentions().filter(|&id| !counts(id, self.extent(id).span())).collect();
        self.outside.extend(beyond);
        self.outside.sort_unstable();
    }

    pub(crate) fn is_parsed(&self) -> bool {
        self.is_parsed
    }

    pub(super) fn has_zeros(&self) -> bool {
        self.traits.iter().any(|traits| traits.is_zero)
    }

    pub(super) fn map(&self) -> Option<&NodeMap> {
        self.moved.as_ref().map(|(map, _)| map)
    }

    /// Some of the document's own nodes, in the shared coordinates.
    pub fn shared_span(&self, own: Span) -> Span {
        self.map().map_or(own, |map| map.extent(&own.into()).span())
    }

    /// The first shared node of one of the document's own.
    pub fn shared_node(&self, own: NodeId) -> Option<NodeId> {
        self.shared_span(Span::at(own)).positions().next()
    }

    /// The document's own nodes at some shared ones, if it has any there.
    pub fn own_extent(&self, shared: &Extent) -> Option<Extent> {
        let Some(NodeMap { nodes, .. }) = self.map() else {
            return (shared.span().end <= self.document.text().node_count()).then(|| shared.clone());
        };
        let own = |part: &Span| {
            let start = nodes.partition_point(|node| node.end <= part.start);
            Span::new(start as u32, nodes.partition_point(|node| node.start < part.end) as u32)
        };
        Extent::from_parts(shared.parts().iter().map(own))
    }

    /// A mention's minimal span in the shared coordinates.
    pub(crate) fn minimal(&self, mention: MentionId) -> Option<Extent> {
        let own = self.document.mention(mention).detail().minimal.as_ref()?;
        Some(self.map().map_or_else(|| own.clone(), |map| map.extent(own)))
    }

    /// A mention's nodes in the shared coordinates.
    #[inline]
    pub fn extent(&self, mention: MentionId) -> &Extent {
        match &self.moved {
            None => &self.document.mention(mention).extent,
            Some((_, extents)) => &extents[mention as usize],
        }
    }
}
