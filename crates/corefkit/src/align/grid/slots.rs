//! Where an empty node stands, said in a way that holds in every annotation.
//!
//! An empty node has no letters by which to align it. So the empty nodes of two annotations are the same shared node
//! if they stand in the same *slot*: before the same segment, in the same sentence, and after equally many others.

use crate::Id;
use crate::align::coordinates::{SegmentId, WordId};
use crate::model::{Document, Span, Text};

/// The place of an empty node. Slots sort in text order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    /// The segment that it stands before. That may be the one after the last.
    pub next_segment: SegmentId,
    /// Whether no word of its sentence is before it. Between two sentences, this tells which it belongs to.
    opens_sentence: bool,
    /// How many empty nodes are before it at that place.
    rank: u32,
}

/// The slot of each empty node of `text`, given the segments of each word.
pub(super) fn slots_of(text: &Text, segments_of: impl Fn(WordId) -> Span<SegmentId>) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::new();
    for empty in text.empty_nodes() {
        let words_before = text.words_among_first(empty.node.number());
        let sentence = text.sentence(text.sentence_of(empty.node));
        let opens_sentence = words_before == text.words_among_first(sentence.start);
        let next_segment = match WordId::new(words_before).previous() {
            Some(previous_word) => segments_of(previous_word).end_id(),
            None => SegmentId::new(0),
        };
        let rank = match slots.last() {
            Some(last) if last.next_segment == next_segment && last.opens_sentence == opens_sentence => last.rank + 1,
            _ => 0,
        };
        slots.push(Slot { next_segment, opens_sentence, rank });
    }
    slots
}

/// Whether documents with the same words also have the same empty nodes, and count those inside their mentions.
pub(in crate::align) fn have_same_empty_nodes(documents: &[&Document]) -> bool {
    let Some((first, others)) = documents.split_first() else { return true };
    let first_slots = slots_among_words(first.text());
    documents.iter().all(|document| counts_its_empty_nodes(document.text()))
        && others.iter().all(|other| slots_among_words(other.text()) == first_slots)
}

fn counts_its_empty_nodes(text: &Text) -> bool {
    text.allows_empty_nodes() || text.empty_nodes().is_empty()
}

/// The slots if each word is one segment.
fn slots_among_words(text: &Text) -> Vec<Slot> {
    slots_of(text, |word| Span::at(word.number()))
}
