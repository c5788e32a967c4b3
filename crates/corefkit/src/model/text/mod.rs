//! The words, empty nodes and sentences of a document.
//!
//! This file has the type and what can be asked of it. The others build, split and quote a text.

mod appending;
mod prose;
mod quoting;
mod running;
mod splitting;
mod wrapping;

use super::{Bytes, Extent, NodeId, Span};
use crate::{Id, IdVec};
pub(crate) use quoting::on_one_line;
pub use wrapping::unwrapped;

/// How much a document says about its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextKind {
    /// The words are given.
    Words,
    /// The number of words is given, but not their spelling.
    Unspelled,
    /// Nothing is given: mentions count words of a text that is elsewhere.
    #[default]
    Absent,
    /// There is no text. Each node is the name of one mention.
    Names,
}

/// An edge from an empty node to its parent.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Dependency {
    /// The parent; none for the root of the sentence.
    pub parent: Option<NodeId>,
    /// The relation, such as `nsubj`.
    pub relation: String,
}

/// A node without text, such as a dropped subject.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EmptyNode {
    /// Its position among all nodes.
    pub node: NodeId,
    /// What is understood, if the annotation says.
    pub form: String,
    /// Its parents.
    pub dependencies: Vec<Dependency>,
}

/// A document's text, as a sequence of nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    kind: TextKind,
    content: String,
    /// Where each node is in `content`. An empty node has no bytes.
    nodes: IdVec<NodeId, Span<Bytes>>,
    /// The first node of each sentence.
    sentence_starts: Vec<NodeId>,
    /// Whether the next node goes on with the last sentence.
    in_sentence: bool,
    /// In order.
    empty_nodes: Vec<EmptyNode>,
    /// Whether a mention holds the empty nodes between its ends, so that their absence counts too.
    allows_empty_nodes: bool,
    /// Whether `content` is the text as it was written, and not the words joined.
    is_running: bool,
}

impl Text {
    /// A text without nodes yet.
    pub fn new(kind: TextKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// How much is known of the text.
    pub fn kind(&self) -> TextKind {
        self.kind
    }

    /// Whether the words are given.
    pub fn has_words(&self) -> bool {
        self.kind == TextKind::Words
    }

    /// The whole text.
    pub fn content(&self) -> &str {
        &self.content
    }

    /// Whether [`content`](Self::content) is the text as it was written, and not the words with spaces between them.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Whether `other` has the same content, cut into the same nodes.
    pub(crate) fn has_same_bytes_and_nodes_as(&self, other: &Self) -> bool {
        self.content == other.content && self.nodes == other.nodes
    }

    /// The number of nodes, empty ones included.
    pub fn node_count(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// All nodes, empty ones included, in order.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + Clone + use<> {
        (0..self.node_count()).map(NodeId::new)
    }

    /// The id that the next node will have.
    pub fn next_node(&self) -> NodeId {
        self.nodes.next_id()
    }

    /// The last node, unless there is none.
    pub(super) fn last_node(&self) -> Option<NodeId> {
        self.next_node().previous()
    }

    /// The number of nodes that are not empty.
    pub fn word_count(&self) -> u32 {
        self.node_count() - self.empty_nodes().len() as u32
    }

    /// The nodes that are not empty, in order.
    pub fn words(&self) -> impl Iterator<Item = NodeId> + Clone + '_ {
        // Both lists are in order, so only the next empty node has to be looked at.
        let mut empty_nodes = self.empty_nodes.iter().peekable();
        self.nodes().filter(move |&node| empty_nodes.next_if(|empty| empty.node == node).is_none())
    }

    /// How many of the first `node_count` nodes are words.
    pub(crate) fn words_among_first(&self, node_count: u32) -> u32 {
        let empty_count = self.empty_nodes.partition_point(|empty| empty.node.number() < node_count);
        node_count - empty_count as u32
    }

    /// From the first word of `extent` to its last, counting words alone. Nothing if it has only empty nodes.
    pub fn in_words(&self, extent: &Extent) -> Option<Span> {
        let mut words = extent.nodes().filter(|&node| self.empty_node(node).is_none());
        let first = words.next()?;
        let last = words.next_back().unwrap_or(first);
        Some(Span::new(self.words_among_first(first.number()), self.words_among_first(last.number()) + 1))
    }

    /// The spelling of a node: nothing if it is empty or not given.
    pub fn word(&self, node: NodeId) -> &str {
        match self.nodes.get(node) {
            Some(bytes) => &self.content[bytes.range()],
            None => "",
        }
    }

    /// Where each node is in [`content`](Self::content).
    pub fn offsets(&self) -> &[Span<Bytes>] {
        &self.nodes
    }

    /// Where one node is in [`content`](Self::content). The text must have it.
    #[inline]
    pub fn bytes_of(&self, node: NodeId) -> Span<Bytes> {
        self.nodes[node]
    }

    /// The nodes that have a byte in `bytes`.
    pub fn nodes_in(&self, bytes: Span<Bytes>) -> Span {
        let start = self.nodes.partition_point(|node| node.end <= bytes.start);
        let end = self.nodes.partition_point(|node| node.start < bytes.end);
        Span::new(start as u32, end as u32)
    }

    /// Whether the format can write empty nodes inside mentions.
    pub fn allows_empty_nodes(&self) -> bool {
        self.allows_empty_nodes
    }

    /// The empty nodes, in order.
    pub fn empty_nodes(&self) -> &[EmptyNode] {
        &self.empty_nodes
    }

    /// The empty node at `node`, if that is one.
    pub fn empty_node(&self, node: NodeId) -> Option<&EmptyNode> {
        let position = self.position_of_empty_node(node)?;
        Some(&self.empty_nodes[position])
    }

    fn position_of_empty_node(&self, node: NodeId) -> Option<usize> {
        self.empty_nodes.binary_search_by_key(&node, |empty| empty.node).ok()
    }

    /// The sentences, in order.
    pub fn sentences(&self) -> impl ExactSizeIterator<Item = Span> + '_ {
        (0..self.sentence_starts.len()).map(|index| self.sentence(index))
    }

    /// The nodes of a sentence: none if there is no such sentence.
    pub fn sentence(&self, index: usize) -> Span {
        Span::new(self.sentence_start(index), self.sentence_start(index.saturating_add(1)))
    }

    /// A sentence after the last starts at the end of the text.
    fn sentence_start(&self, index: usize) -> u32 {
        match self.sentence_starts.get(index) {
            Some(first_node) => first_node.number(),
            None => self.node_count(),
        }
    }

    /// The index of the sentence that holds `node`.
    pub fn sentence_of(&self, node: NodeId) -> usize {
        self.sentence_starts.partition_point(|&start| start <= node).saturating_sub(1)
    }

    /// The text of some nodes, as it is written. It is empty if the text does not have them all.
    pub fn slice(&self, span: Span) -> &str {
        if span.is_empty() || span.end > self.node_count() {
            return "";
        }
        let bytes = Span::<Bytes>::new(self.nodes[span.first()].start, self.nodes[span.last()].end);
        &self.content[bytes.range()]
    }
}
