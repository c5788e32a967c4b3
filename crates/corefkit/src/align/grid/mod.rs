//! Shared coordinates for annotations whose words or empty nodes differ.
//!
//! The *grid* is the segments of the texts, and between them a slot for each empty node that any annotation has. Both
//! together are the shared nodes, numbered in text order:
//!
//! ```text
//! first annotation     can't       ∅    go
//! second annotation    ca    n't        go    ∅
//! segments             0     1          2
//! slots                            0          1
//! shared nodes         0     1     2    3     4
//! ```
//!
//! So the shared node of a segment or a slot is the number of segments before it plus the number of slots before it.
//!
//! Inside a mention, an annotation *skips* the shared nodes that it cannot be said to have marked: the segments that
//! some text lacks, and the slots in which it has no empty node. So the second annotation's `ca n't go` is {0, 1, 3}.
//! If any of the formats cannot write empty nodes inside mentions, all annotations skip all slots.

mod slots;

use std::sync::Arc;

use super::characters::Segmentation;
use super::coordinates::{SegmentId, SharedNodeId, TokenisationId, WordId};
use super::names::words_of_names;
use super::node_map::NodeMap;
use super::tokenisations::{Tokenisations, TokenisedDocument};
use crate::model::{Document, NodeId, Span, TextKind};
use crate::{Id, IdVec, Log, Result};
pub(super) use slots::have_same_empty_nodes;
use slots::{Slot, slots_of};

/// The shared nodes of some annotations of one document.
pub(super) struct Grid {
    segmentation: Segmentation,
    /// Those of all annotations, in order and once each.
    slots: Vec<Slot>,
    /// Whether every format can write empty nodes inside mentions.
    do_slots_count: bool,
    /// See [`NodeMap::letter_offsets`].
    letter_offsets: Arc<IdVec<SharedNodeId, u32>>,
}

impl Grid {
    pub fn new(tokenisations: &Tokenisations, log: &mut Log) -> Result<Self> {
        let Tokenisations { examples, documents } = tokenisations;
        let segmentation = Segmentation::new(examples, log)?;
        let mut slots = Vec::new();
        for &tokenised in documents {
            slots.extend(slots_of_document(tokenised, &segmentation));
        }
        slots.sort_unstable();
        slots.dedup();
        let do_slots_count = documents.iter().all(|tokenised| tokenised.document.text().allows_empty_nodes());
        let letter_offsets = Arc::new(letters_before_shared_nodes(&segmentation, &slots));
        Ok(Self { segmentation, slots, do_slots_count, letter_offsets })
    }

    /// Where the nodes of one of the annotations are in the grid. Names of mentions are looked up in `reference`.
    pub fn node_map(&self, tokenised: TokenisedDocument, reference: &Document) -> Result<NodeMap> {
        let TokenisedDocument { document, tokenisation } = tokenised;
        let filled_slots = slots_of_document(tokenised, &self.segmentation);
        let shared_nodes = match document.text().kind() {
            TextKind::Words | TextKind::Unspelled => self.place_nodes(tokenised, &filled_slots),
            // Its spans count the words of the reference.
            TextKind::Absent => {
                let words = self.segmentation.words(tokenisation);
                words.map(|word| self.place_words(tokenisation, Span::of_id(word))).collect()
            }
            TextKind::Names => words_of_names(document, reference)?.map(|&words| self.place_words(tokenisation, words)),
        };
        Ok(NodeMap { shared_nodes, skipped: self.skipped(&filled_slots), letter_offsets: self.letter_offsets.clone() })
    }

    /// The shared nodes of each node of a document, whose empty nodes are in `filled_slots`.
    fn place_nodes(&self, tokenised: TokenisedDocument, filled_slots: &[Slot]) -> IdVec<NodeId, Span<SharedNodeId>> {
        let text = tokenised.document.text();
        let mut shared_nodes = IdVec::filled(Span::default(), text.nodes().len());
        for (position, node) in text.words().enumerate() {
            let word = WordId::from_index(position);
            shared_nodes[node] = self.place_words(tokenised.tokenisation, Span::of_id(word));
        }
        for (empty, &slot) in text.empty_nodes().iter().zip(filled_slots) {
            shared_nodes[empty.node] = Span::of_id(shared_node_of_slot(slot, &self.slots));
        }
        shared_nodes
    }

    /// From the first segment of some words to their last, with any slots between those.
    fn place_words(&self, tokenisation: TokenisationId, words: Span<WordId>) -> Span<SharedNodeId> {
        let of_first_word = self.segmentation.segments_of(tokenisation, words.first_id());
        let of_last_word = self.segmentation.segments_of(tokenisation, words.last_id());
        let segments = of_first_word.hull(of_last_word);
        let start = shared_node_of_segment(segments.first_id(), &self.slots).number();
        if segments.is_empty() {
            return Span::new(start, start);
        }
        let last = shared_node_of_segment(segments.last_id(), &self.slots).number();
        Span::new(start, last + 1)
    }

    /// The shared nodes that are skipped by an annotation whose empty nodes are in `filled_slots`, in order.
    fn skipped(&self, filled_slots: &[Slot]) -> Vec<SharedNodeId> {
        let segments = self.segmentation.not_in_all_texts.iter();
        let mut skipped: Vec<_> = segments.map(|&segment| shared_node_of_segment(segment, &self.slots)).collect();
        for &slot in &self.slots {
            if !self.do_slots_count || filled_slots.binary_search(&slot).is_err() {
                skipped.push(shared_node_of_slot(slot, &self.slots));
            }
        }
        skipped.sort_unstable();
        skipped
    }
}

fn slots_of_document(tokenised: TokenisedDocument, segmentation: &Segmentation) -> Vec<Slot> {
    slots_of(tokenised.document.text(), |word| segmentation.segments_of(tokenised.tokenisation, word))
}

fn shared_node_of_segment(segment: SegmentId, all_slots: &[Slot]) -> SharedNodeId {
    let slots_before = all_slots.partition_point(|slot| slot.next_segment <= segment);
    SharedNodeId::from_index(segment.index() + slots_before)
}

fn shared_node_of_slot(slot: Slot, all_slots: &[Slot]) -> SharedNodeId {
    let slots_before = all_slots.partition_point(|&other| other < slot);
    SharedNodeId::from_index(slot.next_segment.index() + slots_before)
}

fn letters_before_shared_nodes(segmentation: &Segmentation, all_slots: &[Slot]) -> IdVec<SharedNodeId, u32> {
    let mut offsets = Vec::new();
    for (segment, &offset) in segmentation.letter_offsets.with_ids() {
        // A slot has no letters, so those just before the segment get its offset too.
        offsets.resize(shared_node_of_segment(segment, all_slots).index() + 1, offset);
    }
    offsets.into()
}
