//! One annotation, seen in coordinates that it shares with others.

use crate::model::{Document, Extent, MentionId, NodeId, Span};

/// From a document's own nodes to the shared ones.
pub(super) struct NodeMap {
    /// The shared nodes of each own node.
    pub nodes: Vec<Span>,
    /// The shared nodes that do not count inside this document's mentions, in order.
    pub skipped: Vec<NodeId>,
}

impl NodeMap {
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
pub struct Side<'a> {
    document: &'a Document,
    /// None if the document's own coordinates are the shared ones.
    moved: Option<(NodeMap, Vec<Extent>)>,
    /// The mentions that lie outside the text and were dropped, in order.
    outside: Vec<MentionId>,
}

impl<'a> Side<'a> {
    pub(super) fn new(document: &'a Document, map: Option<NodeMap>, outside: Vec<MentionId>) -> Self {
        let extents = |map: &NodeMap| document.mentions().iter().map(|mention| map.extent(&mention.extent)).collect();
        Self { document, moved: map.map(|map| (extents(&map), map)).map(|(extents, map)| (map, extents)), outside }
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

    /// A mention's nodes in the shared coordinates.
    #[inline]
    pub fn extent(&self, mention: MentionId) -> &Extent {
        match &self.moved {
            None => &self.document.mention(mention).extent,
            Some((_, extents)) => &extents[mention as usize],
        }
    }
}
