//! Makes several nodes of one word.

use super::Text;
use crate::IdVec;
use crate::model::{Bytes, NodeId, Span};

impl Text {
    /// This text with its words split at the byte offsets `cuts`, which are in order, and the pieces of each node.
    ///
    /// `Ann's dog` with a cut at 3 has the nodes `Ann`, `'s` and `dog`. The pieces are then `0..2` and `2..3`.
    pub(in crate::model) fn split(&self, cuts: &[u32]) -> (Self, IdVec<NodeId, Span>) {
        let mut cuts = cuts.iter().copied().peekable();
        let mut nodes = IdVec::new();
        let mut pieces = IdVec::new();
        for word in &self.nodes {
            let first_piece = nodes.next_id();
            let mut start = word.start;
            while let Some(cut) = cuts.next_if(|&cut| cut < word.end) {
                if let Some((piece, rest)) = self.cut_in_two(Span::new(start, word.end), cut) {
                    nodes.push(piece);
                    start = rest.start;
                }
            }
            let last_piece = nodes.add(Span::new(start, word.end));
            pieces.push(Span::from_to(first_piece, last_piece));
        }
        let mut text = Self { nodes, ..self.clone() };
        text.renumber_nodes(&pieces);
        (text, pieces)
    }

    /// The pieces of `word` before and after `cut`, if there is something on both sides.
    ///
    /// A word may have spaces inside, as `New York` has. They belong to neither piece.
    fn cut_in_two(&self, word: Span<Bytes>, cut: u32) -> Option<(Span<Bytes>, Span<Bytes>)> {
        let (before, after) = self.content[word.range()].split_at_checked(cut.checked_sub(word.start)? as usize)?;
        let first = Span::new(word.start, word.start + before.trim_end().len() as u32);
        let second = Span::new(word.end - after.trim_start().len() as u32, word.end);
        (!first.is_empty() && !second.is_empty()).then_some((first, second))
    }

    /// Makes whatever points to a node of the unsplit text point to its first piece.
    fn renumber_nodes(&mut self, pieces: &IdVec<NodeId, Span>) {
        let end = self.next_node();
        for start in &mut self.sentence_starts {
            *start = first_piece(*start, pieces, end);
        }
        for empty in &mut self.empty_nodes {
            empty.node = first_piece(empty.node, pieces, end);
            for dependency in &mut empty.dependencies {
                dependency.parent = dependency.parent.map(|parent| first_piece(parent, pieces, end));
            }
        }
    }
}

/// What points past the last node, as a final sentence without nodes does, then points to the new `end`.
fn first_piece(node: NodeId, pieces: &IdVec<NodeId, Span>, end: NodeId) -> NodeId {
    pieces.get(node).map_or(end, |nodes| nodes.first())
}
