//! A sentence's basic tree: as given, with what it takes to have one root and no cycle.
//!
//! A word loses a parent that is no word of its sentence, and so does one word of each cycle. Of the words without a
//! parent, the first is the root and the others hang from it.

use std::ops::Range;

use super::cells;
use crate::format::notation::{ANY_RELATION, ROOT};
use crate::id::id_type;
use crate::model::{Document, NodeId, Span};
use crate::write::losses::{Feature, Losses};
use crate::write::strings::push_number;
use crate::{Id, IdVec};

id_type! {
    /// The place of a node in its sentence.
    pub(super) struct RowId;
}

pub(super) fn node_of_row(row: RowId, sentence: Span) -> NodeId {
    NodeId::new(sentence.start + row.number())
}

/// Nothing if `node` is in another sentence.
pub(super) fn row_of_node(node: NodeId, sentence: Span) -> Option<RowId> {
    sentence.has_node(node).then(|| RowId::new(node.number() - sentence.start))
}

pub(super) fn rows_in(range: Range<RowId>) -> impl Iterator<Item = RowId> {
    (range.start.number()..range.end.number()).map(RowId::new)
}

/// What the column ID says of a node: `7` for the seventh word, and `7.2` for the second empty node after that.
#[derive(Clone, Copy)]
pub(super) struct RowNumber {
    pub word: u32,
    /// 0 for a word.
    empty: u32,
}

impl RowNumber {
    pub fn is_word(self) -> bool {
        self.empty == 0
    }

    #[inline]
    pub fn push(self, out: &mut String) {
        push_number(self.word as usize, out);
        if !self.is_word() {
            out.push('.');
            push_number(self.empty as usize, out);
        }
    }
}

/// How a node hangs in the basic tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attachment {
    /// The root, or an empty node.
    None,
    /// From the parent that the annotation gives.
    Given(RowId),
    /// From the root, since the word has no parent either and there can be only one root.
    ToRoot(RowId),
}

impl Attachment {
    pub fn parent(self) -> Option<RowId> {
        match self {
            Self::None => None,
            Self::Given(parent) | Self::ToRoot(parent) => Some(parent),
        }
    }

    /// The relation that is written for the `given` one.
    pub fn relation(self, given: &str) -> &str {
        match self {
            Self::None | Self::Given(_) if cells::is_relation(given) => given,
            Self::None => ROOT,
            Self::Given(_) | Self::ToRoot(_) => ANY_RELATION,
        }
    }
}

/// Its vectors are used again for each sentence.
#[derive(Default)]
pub(super) struct Tree {
    pub numbers: IdVec<RowId, RowNumber>,
    pub attachments: IdVec<RowId, Attachment>,
    /// For each node, where the walk began that first reached it in looking for cycles.
    reached_from: IdVec<RowId, Option<RowId>>,
}

impl Tree {
    pub fn build(&mut self, document: &Document, sentence: Span, losses: &mut Losses) {
        self.number_rows(document, sentence);
        reset(&mut self.attachments, self.numbers.len(), Attachment::None);
        let parents: &[Option<NodeId>] = &document.syntax().parents;
        if let Some(parents) = parents.get(sentence.range()) {
            self.attach_to_given_parents(parents, sentence, losses);
            self.break_cycles(losses);
        }
        self.attach_to_one_root();
    }

    fn number_rows(&mut self, document: &Document, sentence: Span) {
        let empty_nodes = document.text().empty_nodes();
        let before_sentence = empty_nodes.partition_point(|empty| empty.node < sentence.first());
        let mut empty_nodes = empty_nodes[before_sentence..].iter().peekable();
        self.numbers.as_mut_vec().clear();
        let mut number = RowNumber { word: 0, empty: 0 };
        for node in sentence.nodes() {
            if empty_nodes.next_if(|empty| empty.node == node).is_some() {
                number.empty += 1;
            } else {
                number = RowNumber { word: number.word + 1, empty: 0 };
            }
            self.numbers.push(number);
        }
    }

    fn attach_to_given_parents(&mut self, parents: &[Option<NodeId>], sentence: Span, losses: &mut Losses) {
        for ((row, number), &parent) in self.numbers.with_ids().zip(parents) {
            let Some(parent) = parent else { continue };
            if !number.is_word() {
                continue;
            }
            match row_of_node(parent, sentence) {
                Some(parent) if self.numbers[parent].is_word() => self.attachments[row] = Attachment::Given(parent),
                _ => losses.add(Feature::Invalid, 1),
            }
        }
    }

    /// Walks up from each word until it meets a known one. If that is known from the same walk, it is on a cycle.
    fn break_cycles(&mut self, losses: &mut Losses) {
        reset(&mut self.reached_from, self.numbers.len(), None);
        for start in self.numbers.ids() {
            let mut next = Some(start);
            while let Some(row) = next {
                if let Some(walk_start) = self.reached_from[row] {
                    if walk_start == start {
                        self.attachments[row] = Attachment::None;
                        losses.add(Feature::Invalid, 1);
                    }
                    break;
                }
                self.reached_from[row] = Some(start);
                next = self.attachments[row].parent();
            }
        }
    }

    fn attach_to_one_root(&mut self) {
        let mut root = None;
        for ((row, attachment), number) in self.attachments.with_ids_mut().zip(&self.numbers) {
            if *attachment == Attachment::None && number.is_word() {
                match root {
                    Some(root) => *attachment = Attachment::ToRoot(root),
                    None => root = Some(row),
                }
            }
        }
    }

    pub fn word_count(&self) -> u32 {
        self.numbers.last().map_or(0, |last| last.word)
    }

    /// Appends the number of `parent`, or 0 for what is above the root.
    #[inline]
    pub fn push_parent(&self, parent: Option<RowId>, out: &mut String) {
        match parent {
            Some(parent) => self.numbers[parent].push(out),
            None => out.push('0'),
        }
    }
}

/// Fills `values` anew for a sentence, in the memory that it has.
pub(super) fn reset<T: Clone>(values: &mut IdVec<RowId, T>, row_count: usize, value: T) {
    let values = values.as_mut_vec();
    values.clear();
    values.resize(row_count, value);
}
