//! Translates between the nodes of one document and the shared nodes.

use std::sync::Arc;

use super::coordinates::SharedNodeId;
use crate::model::{Extent, NodeId, Span};
use crate::{Id, IdVec};

/// Where a document's nodes are in the shared coordinates.
#[derive(Clone, Default)]
pub(super) struct NodeMap {
    /// For each of the document's nodes. A word has several if another annotation divides it.
    pub shared_nodes: IdVec<NodeId, Span<SharedNodeId>>,
    /// The shared nodes that do not count inside this document's mentions, in order.
    pub skipped: Vec<SharedNodeId>,
    /// The letters before each shared node, and before the end. Empty if all documents have the same words.
    pub letter_offsets: Arc<IdVec<SharedNodeId, u32>>,
}

impl NodeMap {
    /// An extent of the document in the shared coordinates, with a gap for each shared node that is skipped.
    pub fn to_shared(&self, extent: &Extent) -> Extent {
        let whole = self.shared_hull(extent.span());
        // The usual extent needs no list of parts.
        if !extent.is_discontinuous() && self.skipped_in(whole).is_empty() {
            return whole.to_plain().into();
        }
        let mut counted_parts = Vec::new();
        for &part in extent.parts() {
            let shared = self.shared_hull(part);
            let mut start = shared.start;
            for skipped in self.skipped_in(shared) {
                counted_parts.push(Span::new(start, skipped.number()));
                start = skipped.number() + 1;
            }
            counted_parts.push(Span::new(start, shared.end));
        }
        // With nothing left it keeps its place, where only an annotation that has these words can match it.
        Extent::from_parts(counted_parts).unwrap_or(whole.to_plain().into())
    }

    /// The document's nodes that have any of the nodes of `shared`, if there are such.
    pub fn to_document(&self, shared: &Extent) -> Option<Extent> {
        Extent::from_parts(shared.parts().iter().map(|&part| self.document_nodes_in(Span::from_plain(part))))
    }

    /// Whether `shared` is part of one of the document's words, but not its first part.
    pub fn continues_a_word(&self, shared: SharedNodeId) -> bool {
        // Where all have the same words, only the name of a mention can have several shared nodes.
        if self.letter_offsets.is_empty() {
            return false;
        }
        let nodes_before = self.shared_nodes.partition_point(|nodes| nodes.end <= shared.number());
        self.shared_nodes.get(NodeId::from_index(nodes_before)).is_some_and(|nodes| nodes.first_id() < shared)
    }

    fn document_nodes_in(&self, shared: Span<SharedNodeId>) -> Span {
        let start = self.shared_nodes.partition_point(|nodes| nodes.end <= shared.start);
        let end = self.shared_nodes.partition_point(|nodes| nodes.start < shared.end);
        Span::new(start as u32, end as u32)
    }

    /// From the first shared node of `span` to its last, skipped or not.
    fn shared_hull(&self, span: Span) -> Span<SharedNodeId> {
        self.shared_nodes_of(span.first()).hull(self.shared_nodes_of(span.last()))
    }

    /// A document without text may have a mention beyond the end of the shared text. Such a node has no shared nodes.
    fn shared_nodes_of(&self, node: NodeId) -> Span<SharedNodeId> {
        self.shared_nodes.get(node).copied().unwrap_or(Span::new(0, 0))
    }

    fn skipped_in(&self, span: Span<SharedNodeId>) -> &[SharedNodeId] {
        let before_start = self.skipped.partition_point(|&node| node < span.first_id());
        let from_start = &self.skipped[before_start..];
        &from_start[..from_start.partition_point(|&node| node < span.end_id())]
    }
}
