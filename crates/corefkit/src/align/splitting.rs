//! Splits one annotation's words where the mentions of others begin or end inside them.
//!
//! With `Ann's` as one word here and as `Ann` and `'s` elsewhere, the shared coordinates have two nodes for it. The
//! word is split between them if annotators have marked just `Ann`.

use std::collections::{BTreeMap, BTreeSet};

use super::Side;
use super::characters::letters;
use super::side::NodeMap;
use crate::model::{Document, NodeId, Span};

/// An annotation's text, without its mentions and with some words split.
pub(crate) struct SplitText {
    document: Document,
    map: NodeMap,
}

impl SplitText {
    /// The text of `first`, such that the mentions of `sides` are whole words in it. None if they are so already.
    ///
    /// `voters` tells how many annotators have done the text at a shared node. One among three or more splits no word:
    /// they are outvoted, and it is often a slip of the mouse.
    pub fn of(first: &Side, sides: &[Side], voters: impl Fn(NodeId) -> usize) -> Option<Self> {
        let map = first.map()?;
        let mut votes = BTreeMap::<NodeId, usize>::new();
        for side in sides {
            for boundary in boundaries_inside_words(side, map) {
                *votes.entry(boundary).or_default() += 1;
            }
        }
        votes.retain(|&boundary, &mut count| count > 1 || voters(boundary) < 3);
        let boundaries: BTreeSet<NodeId> = votes.into_keys().collect();
        let text = first.document().text();
        let mut cuts = Vec::new();
        let mut nodes = Vec::new();
        for (node, &shared) in (0..text.node_count()).zip(&map.nodes) {
            let mut start = shared.start;
            if shared.len() > 1 {
                let inside: Vec<NodeId> = boundaries.range(shared.start + 1..shared.end).copied().collect();
                for Cut { boundary, byte } in cuts_in(text.word(node), shared, &inside, &map.letter_offsets) {
                    cuts.push(text.offsets()[node as usize].start + byte);
                    nodes.push(Span::new(start, boundary));
                    start = boundary;
                }
            }
            nodes.push(Span::new(start, shared.end));
        }
        (!cuts.is_empty())
            .then(|| Self { document: first.document().with_words_split(&cuts), map: NodeMap { nodes, ..map.clone() } })
    }

    pub fn side(&self) -> Side<'_> {
        Side::new(&self.document, Some(self.map.clone()), Vec::new())
    }
}

/// Where the mentions of `side` begin or end inside a node of the text that has `map`.
fn boundaries_inside_words(side: &Side, map: &NodeMap) -> BTreeSet<NodeId> {
    let mut boundaries = BTreeSet::new();
    for part in side.mentions().flat_map(|id| side.extent(id).parts()) {
        boundaries.extend([part.start, part.end].into_iter().filter(|&boundary| map.is_inside_a_node(boundary)));
    }
    boundaries
}

/// A place inside a word.
struct Cut {
    /// The shared node that begins there.
    boundary: NodeId,
    byte: u32,
}

/// Where the `boundaries` are in `word`, which has the nodes `shared`.
///
/// A word that another text spells otherwise, as `im` for `in dem`, has no such places.
fn cuts_in(word: &str, shared: Span, boundaries: &[NodeId], letter_offsets: &[u32]) -> Vec<Cut> {
    let letters_before =
        |boundary: NodeId| (letter_offsets[boundary as usize] - letter_offsets[shared.start as usize]) as usize;
    let mut cuts = Vec::new();
    if boundaries.is_empty() || letters_before(shared.end) != letters(word).count() {
        return cuts;
    }
    let mut waiting = boundaries.iter().copied().peekable();
    let mut passed = 0;
    for (byte, character) in word.char_indices() {
        let width = letters(character.encode_utf8(&mut [0; 4])).count();
        while waiting.next_if(|&boundary| letters_before(boundary) < passed).is_some() {}
        if width > 0
            && passed > 0
            && let Some(boundary) = waiting.next_if(|&boundary| letters_before(boundary) == passed)
        {
            cuts.push(Cut { boundary, byte: byte as u32 });
        }
        passed += width;
    }
    cuts
}
