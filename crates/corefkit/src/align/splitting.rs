//! Splits one annotation's words where the mentions of others begin or end inside them.
//!
//! With `Ann's` as one word here and as `Ann` and `'s` elsewhere, the shared coordinates have two nodes for it. The
//! word is split between them if annotators have marked just `Ann`.

use std::collections::{BTreeMap, BTreeSet};

use super::characters::letters;
use super::coordinates::SharedNodeId;
use super::node_map::NodeMap;
use super::side::Side;
use crate::model::{Document, NodeId, Span};
use crate::{Id, IdVec};

/// Among so many annotators or more, one alone is outvoted.
const OUTVOTING: usize = 3;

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
        let boundaries = accepted_boundaries(sides, map, voters);
        let text = first.document().text();
        let mut cut_offsets = Vec::new();
        let mut shared_nodes = IdVec::new();
        for (node, &shared) in text.nodes().zip(&map.shared_nodes) {
            let mut start = shared.start;
            if shared.len() > 1 {
                let inside: Vec<_> = boundaries.range(shared.first_id().next()..shared.end_id()).copied().collect();
                for Cut { boundary, byte } in cuts_in(text.word(node), shared, &inside, &map.letter_offsets) {
                    cut_offsets.push(text.bytes_of(node).start + byte);
                    shared_nodes.push(Span::new(start, boundary.number()));
                    start = boundary.number();
                }
            }
            shared_nodes.push(Span::new(start, shared.end));
        }
        if cut_offsets.is_empty() {
            return None;
        }
        let document = first.document().with_words_split(&cut_offsets);
        Some(Self { document, map: NodeMap { shared_nodes, ..map.clone() } })
    }

    pub fn side(&self) -> Side<'_> {
        Side::new(&self.document, Some(self.map.clone()), Vec::new())
    }
}

/// The places inside words at which enough annotators begin or end a mention, each as the shared node after it.
fn accepted_boundaries(sides: &[Side], map: &NodeMap, voters: impl Fn(NodeId) -> usize) -> BTreeSet<SharedNodeId> {
    let mut votes = BTreeMap::<SharedNodeId, usize>::new();
    for side in sides {
        for boundary in boundaries_inside_words(side, map) {
            *votes.entry(boundary).or_default() += 1;
        }
    }
    votes.retain(|boundary, &mut count| count > 1 || voters(NodeId::new(boundary.number())) < OUTVOTING);
    votes.into_keys().collect()
}

/// Where the mentions of `side` begin or end inside a word of the text that has `map`.
fn boundaries_inside_words(side: &Side, map: &NodeMap) -> BTreeSet<SharedNodeId> {
    let mut boundaries = BTreeSet::new();
    for &part in side.mentions().flat_map(|id| side.extent(id).parts()) {
        let part = Span::from_plain(part);
        for boundary in [part.first_id(), part.end_id()] {
            if map.continues_a_word(boundary) {
                boundaries.insert(boundary);
            }
        }
    }
    boundaries
}

/// A place inside a word.
struct Cut {
    /// The shared node that begins there.
    boundary: SharedNodeId,
    /// Its offset in the word.
    byte: u32,
}

/// Where the `boundaries` are in `word`, which has the nodes `shared`.
///
/// A word that another text spells otherwise, as `im` for `in dem`, has no such places.
fn cuts_in(
    word: &str,
    shared: Span<SharedNodeId>,
    boundaries: &[SharedNodeId],
    letter_offsets: &IdVec<SharedNodeId, u32>,
) -> Vec<Cut> {
    let mut cuts = Vec::new();
    if boundaries.is_empty() {
        return cuts;
    }
    let word_start = letter_offsets[shared.first_id()];
    if letter_offsets[shared.end_id()] - word_start != letter_count(word) {
        return cuts;
    }
    let mut waiting = boundaries.iter().copied().peekable();
    let mut offset = word_start;
    for (byte, character) in word.char_indices() {
        // A character may be no letter, as a space is, or several, as `é` is an `e` and an accent.
        let width = letter_count(character.encode_utf8(&mut [0; 4]));
        // No cut can be made between the letters of one character.
        while waiting.next_if(|&boundary| letter_offsets[boundary] < offset).is_some() {}
        if width > 0
            && offset > word_start
            && let Some(boundary) = waiting.next_if(|&boundary| letter_offsets[boundary] == offset)
        {
            cuts.push(Cut { boundary, byte: byte as u32 });
        }
        offset += width;
    }
    cuts
}

fn letter_count(text: &str) -> u32 {
    letters(text).count() as u32
}
