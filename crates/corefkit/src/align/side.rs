//! One annotation, seen in coordinates that it shares with others.

use std::sync::Arc;

use super::node_map::NodeMap;
use super::traits::Traits;
use crate::IdVec;
use crate::model::{Document, Extent, MentionId, NodeId, Span};

/// One annotation of a document, placed by [`align_tokens`](super::align_tokens).
///
/// Its tables are shared between clones, so each alignment that it takes part in can hold one.
#[derive(Clone)]
pub struct Side<'a> {
    document: &'a Document,
    /// None if the document's nodes are the shared ones, as they usually are.
    translation: Option<Arc<Translation>>,
    /// The mentions that are left out, in order: those outside the text, and those that a restriction removed.
    left_out: Arc<[MentionId]>,
    /// None until the side is [described](super::describe).
    pub(super) traits: Option<Arc<IdVec<MentionId, Traits>>>,
    /// Whether there was a parse to describe it by.
    pub(super) is_parsed: bool,
    /// Whether each mention's first word was taken for its head.
    pub(super) has_first_word_heads: bool,
}

/// A document in shared coordinates that differ from its nodes.
struct Translation {
    map: NodeMap,
    /// Each mention's shared nodes, worked out once.
    extents: IdVec<MentionId, Extent>,
}

impl Translation {
    fn new(document: &Document, map: NodeMap) -> Self {
        let extents = document.mentions().map(|mention| map.to_shared(&mention.extent));
        Self { map, extents }
    }
}

impl<'a> Side<'a> {
    /// `outside` are the mentions that lie outside the shared text, in order.
    pub(super) fn new(document: &'a Document, map: Option<NodeMap>, outside: Vec<MentionId>) -> Self {
        Self {
            document,
            translation: map.map(|map| Arc::new(Translation::new(document, map))),
            // The empty default needs no allocation.
            left_out: if outside.is_empty() { Arc::default() } else { outside.into() },
            traits: None,
            is_parsed: false,
            has_first_word_heads: false,
        }
    }

    /// The annotation itself.
    pub fn document(&self) -> &'a Document {
        self.document
    }

    /// Whether the shared coordinates are not the document's own.
    pub(super) fn is_moved(&self) -> bool {
        self.translation.is_some()
    }

    /// The mentions that have a place in the shared text.
    pub fn mentions(&self) -> impl Iterator<Item = MentionId> + Clone + '_ {
        self.document.mentions().ids().filter(|mention| self.left_out.binary_search(mention).is_err())
    }

    /// A mention's head, type and more, as far as the side was [described](super::describe).
    #[inline]
    pub fn traits(&self, mention: MentionId) -> Traits {
        match &self.traits {
            Some(traits) => traits[mention],
            // Nothing is known of a side that was not described.
            None => Traits::default(),
        }
    }

    /// Leaves out the mentions that do not count, given each one's id and its span in the shared coordinates.
    pub(crate) fn restrict(&mut self, counts: impl Fn(MentionId, Span) -> bool) {
        let mut left_out = self.left_out.to_vec();
        left_out.extend(self.mentions().filter(|&id| !counts(id, self.extent(id).span())));
        left_out.sort_unstable();
        self.left_out = left_out.into();
    }

    pub(crate) fn is_parsed(&self) -> bool {
        self.is_parsed
    }

    pub(super) fn has_zeros(&self) -> bool {
        self.traits.as_ref().is_some_and(|all| all.iter().any(|traits| traits.is_zero))
    }

    /// None if the document's nodes are the shared ones.
    pub(super) fn map(&self) -> Option<&NodeMap> {
        self.translation.as_ref().map(|translation| &translation.map)
    }

    /// An extent of the document's own nodes, in the shared coordinates.
    pub(crate) fn shared_extent(&self, in_document: &Extent) -> Extent {
        match self.map() {
            Some(map) => map.to_shared(in_document),
            None => in_document.clone(),
        }
    }

    /// Some of the document's own nodes, in the shared coordinates.
    pub fn shared_span(&self, in_document: Span) -> Span {
        self.shared_extent(&in_document.into()).span()
    }

    /// The first shared node of one of the document's own, if it has any.
    pub fn shared_node(&self, in_document: NodeId) -> Option<NodeId> {
        self.shared_span(Span::of_node(in_document)).nodes().next()
    }

    /// The document's own nodes at some shared ones, if it has any there.
    pub fn document_extent(&self, shared: &Extent) -> Option<Extent> {
        if let Some(map) = self.map() {
            return map.to_document(shared);
        }
        let is_in_text = shared.span().end <= self.document.text().node_count();
        is_in_text.then(|| shared.clone())
    }

    /// A mention's minimal span in the shared coordinates.
    pub(crate) fn minimal(&self, mention: MentionId) -> Option<Extent> {
        let in_document = self.document.mention(mention).detail().minimal.as_ref()?;
        Some(self.shared_extent(in_document))
    }

    /// A mention's nodes in the shared coordinates.
    #[inline]
    pub fn extent(&self, mention: MentionId) -> &Extent {
        match &self.translation {
            Some(translation) => &translation.extents[mention],
            None => &self.document.mention(mention).extent,
        }
    }
}
