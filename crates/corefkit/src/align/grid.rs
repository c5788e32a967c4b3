//! Shared coordinates for annotations whose tokens or empty nodes differ.

use std::sync::Arc;

use super::characters::{Difference, Merged};
use super::side::NodeMap;
use crate::diagnostic::{counted, quoted};
use crate::model::{Document, NodeId, Span, Text, TextKind};
use crate::{Code, Diagnostic, Log, Result};

/// The words that a message quotes from a place where texts differ.
const WORDS_QUOTED: u32 = 4;

pub(super) fn have_same_empty_nodes(documents: &[&Document]) -> bool {
    let places = |text: &Text| slots(text, Span::at);
    let first = documents[0].text();
    let agrees =
        |text: &Text| (text.allows_empty_nodes() || text.empty_nodes().is_empty()) && places(text) == places(first);
    documents.iter().map(|document| document.text()).all(agrees)
}

/// Where an empty node stands: before which segment, whether it opens a sentence, and after how many others.
type Slot = (u32, bool, u32);

/// The slot of each empty node, given the segments of each word.
fn slots(text: &Text, segments: impl Fn(u32) -> Span) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::new();
    for (earlier, empty) in (0..).zip(text.empty_nodes()) {
        let words_before = empty.node - earlier;
        let start = text.sentence(text.sentence_of(empty.node)).start;
        let run = &text.empty_nodes()[..earlier as usize];
        let opens = run.len() - run.partition_point(|other| other.node < start) == (empty.node - start) as usize;
        let segment = words_before.checked_sub(1).map_or(0, |word| segments(word).end);
        let rank = slots.last().filter(|last| (last.0, last.1) == (segment, opens)).map_or(0, |last| last.2 + 1);
        slots.push((segment, opens, rank));
    }
    slots
}

/// The shared coordinates: the segments of the texts, and between them every annotation's empty nodes.
pub(super) struct Grid {
    /// For each tokenisation, the segments of each word.
    words: Vec<Vec<Span>>,
    /// The segments that some text lacks, in order.
    unshared: Vec<u32>,
    /// In order.
    slots: Vec<Slot>,
    /// Whether every format can write empty nodes. If not, they do not count inside a mention.
    slots_count: bool,
    /// See [`NodeMap::letter_offsets`].
    letter_offsets: Arc<[u32]>,
}

impl Grid {
    /// `chosen` says which of `tokenisations` each of `documents` has.
    pub fn new(documents: &[&Document], tokenisations: &[&Document], chosen: &[usize], log: &mut Log) -> Result<Self> {
        let mut segment_offsets = Vec::new();
        let (words, shared) = if let [first, others @ ..] = tokenisations
            && !others.is_empty()
        {
            let mut merged = Merged::new(first.text());
            for other in others {
                merged.add(other.text()).map(|difference| report(first, other, &difference, log)).transpose()?;
            }
            segment_offsets = merged.segment_offsets();
            merged.segments()
        } else {
            (vec![(0..tokenisations[0].text().word_count()).map(Span::at).collect()], Vec::new())
        };
        let unshared = (0..).zip(shared).filter_map(|(segment, shared)| (!shared).then_some(segment)).collect();
        let slots_count = documents.iter().all(|document| document.text().allows_empty_nodes());
        let mut grid = Self { words, unshared, slots: Vec::new(), slots_count, letter_offsets: Arc::default() };
        let own_slots = |(document, &tokenisation): (&&Document, _)| grid.slots_of(document.text(), tokenisation);
        let mut all: Vec<Slot> = documents.iter().zip(chosen).flat_map(own_slots).collect();
        all.sort_unstable();
        all.dedup();
        grid.slots = all;
        grid.letter_offsets = grid.with_slots(&segment_offsets);
        Ok(grid)
    }

    /// From a value for each segment to one for each node. An empty node takes that of the segment after it.
    fn with_slots(&self, values: &[u32]) -> Arc<[u32]> {
        let mut by_node = Vec::new();
        for (segment, &value) in (0..).zip(values) {
            by_node.resize(self.node_of_segment(segment) as usize + 1, value);
        }
        by_node.into()
    }

    /// A word beyond the text has no segments.
    fn segments(&self, tokenisation: usize, word: u32) -> Span {
        let words = &self.words[tokenisation];
        let end = words.last().map_or(0, |last| last.end);
        words.get(word as usize).copied().unwrap_or(Span::new(end, end))
    }

    fn slots_of(&self, text: &Text, tokenisation: usize) -> Vec<Slot> {
        slots(text, |word| self.segments(tokenisation, word))
    }

    fn node_of_segment(&self, segment: u32) -> NodeId {
        segment + self.slots.partition_point(|slot| slot.0 <= segment) as u32
    }

    fn node_of_slot(&self, slot: Slot) -> NodeId {
        slot.0 + self.slots.partition_point(|&other| other < slot) as u32
    }

    fn nodes_of_words(&self, tokenisation: usize, words: Span) -> Span {
        let segments = self.segments(tokenisation, words.start).hull(self.segments(tokenisation, words.end - 1));
        let start = self.node_of_segment(segments.start);
        Span::new(start, if segments.is_empty() { start } else { self.node_of_segment(segments.end - 1) + 1 })
    }

    pub fn map(&self, document: &Document, tokenisation: usize, reference: &Document) -> Result<NodeMap> {
        let text = document.text();
        let own_slots = self.slots_of(text, tokenisation);
        let word = |word| self.nodes_of_words(tokenisation, Span::at(word));
        let nodes = match text.kind() {
            TextKind::Names => {
                let words = super::names::in_words(document, reference)?;
                words.into_iter().map(|words| self.nodes_of_words(tokenisation, words)).collect()
            }
            TextKind::Absent => (0..self.words[tokenisation].len() as u32).map(word).collect(),
            TextKind::Words | TextKind::Unspelled => {
                let mut nodes = vec![Span::default(); text.node_count() as usize];
                (0..).zip(text.words()).for_each(|(number, node)| nodes[node as usize] = word(number));
                for (empty, &slot) in text.empty_nodes().iter().zip(&own_slots) {
                    nodes[empty.node as usize] = Span::at(self.node_of_slot(slot));
                }
                nodes
            }
        };
        let foreign = self.slots.iter().filter(|slot| !self.slots_count || own_slots.binary_search(slot).is_err());
        let mut skipped: Vec<NodeId> = self.unshared.iter().map(|&segment| self.node_of_segment(segment)).collect();
        skipped.extend(foreign.map(|&slot| self.node_of_slot(slot)));
        skipped.sort_unstable();
        Ok(NodeMap { nodes, skipped, letter_offsets: self.letter_offsets.clone() })
    }
}

/// Warns that two texts differ, or refuses them if they have too little in common.
fn report(first: &Document, other: &Document, difference: &Difference, log: &mut Log) -> Result<()> {
    let describe = |document: &Document, word: usize| {
        let text = document.text();
        let node = text.words().nth(word);
        let words = node.map(|node| quoted(text.slice(Span::new(node, text.node_count().min(node + WORDS_QUOTED)))));
        (document.place_of(node.unwrap_or(text.node_count().saturating_sub(1))), words.unwrap_or("the end".into()))
    };
    let ((place, theirs), (first_place, ours)) =
        (describe(other, difference.first.0), describe(first, difference.first.1));
    let name = quoted(&other.name.plain());
    if !difference.is_same_text {
        let message = format!("{name} is not the text of {first_place}: it has {theirs} where that has {ours}");
        let remedy = "check that the inputs are the right ones, and that a name means one document";
        return Err(Diagnostic::new(Code::TextDiffers, message).at(place).remedy(remedy).into());
    }
    let places = counted(difference.places, "place");
    let message = format!("the text of {name} differs in {places}, first {theirs} where {first_place} has {ours}");
    let remedy = "the texts were aligned; what only one has does not count inside a mention";
    log.warn(Diagnostic::new(Code::TextDiffers, message).at(place).remedy(remedy));
    Ok(())
}
