//! A sentence's basic tree: as given, with what it takes to have one root and no cycle.
//!
//! Nodes are counted from the start of the sentence.

use super::cells;
use crate::format::notation::{ANY_RELATION, ROOT};
use crate::model::{Document, Span};
use crate::write::losses::{Feature, Losses};

/// A node's id: its word or the word before, and for an empty node its number after that.
#[derive(Clone, Copy, Default)]
pub(super) struct Id {
    pub word: u32,
    pub empty: u32,
}

impl Id {
    pub fn is_word(self) -> bool {
        self.empty == 0
    }
}

/// How a word hangs in the basic tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attachment {
    /// The root, or an empty node.
    None,
    Given(u32),
    /// The word has no parent, but there can be only one root.
    ToRoot(u32),
}

impl Attachment {
    pub fn parent(self) -> Option<u32> {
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
    pub ids: Vec<Id>,
    pub attachments: Vec<Attachment>,
    /// For each word, the one from which it was first reached in looking for cycles.
    reached_from: Vec<Option<u32>>,
}

impl Tree {
    pub fn build(&mut self, document: &Document, sentence: Span, losses: &mut Losses) {
        self.number(document, sentence);
        self.attachments.clear();
        self.attachments.resize(self.ids.len(), Attachment::None);
        if let Some(parents) = (*document.syntax().parents).get(sentence.range()) {
            for (node, &parent) in parents.iter().enumerate().filter(|&(node, _)| self.ids[node].is_word()) {
                let Some(parent) = parent else { continue };
                if sentence.contains(parent) && self.ids[(parent - sentence.start) as usize].is_word() {
                    self.attachments[node] = Attachment::Given(parent - sentence.start);
                } else {
                    losses.add(Feature::Invalid, 1);
                }
            }
            self.break_cycles(losses);
        }
        let mut root = None;
        for (node, (id, attachment)) in (0..).zip(self.ids.iter().zip(&mut self.attachments)) {
            if id.is_word() && *attachment == Attachment::None {
                match root {
                    Some(root) => *attachment = Attachment::ToRoot(root),
                    None => root = Some(node),
                }
            }
        }
    }

    fn number(&mut self, document: &Document, sentence: Span) {
        self.ids.clear();
        let mut id = Id::default();
        for node in sentence.positions() {
            id = match document.text().empty_node(node) {
                Some(_) => Id { word: id.word, empty: id.empty + 1 },
                None => Id { word: id.word + 1, empty: 0 },
            };
            self.ids.push(id);
        }
    }

    /// Walks up from each word until it meets a known one. If that is known from the same walk, it is on a cycle.
    fn break_cycles(&mut self, losses: &mut Losses) {
        self.reached_from.clear();
        self.reached_from.resize(self.ids.len(), None);
        for start in 0..self.ids.len() as u32 {
            let mut next = Some(start);
            while let Some(node) = next {
                if let Some(walk) = self.reached_from[node as usize] {
                    if walk == start {
                        self.attachments[node as usize] = Attachment::None;
                        losses.add(Feature::Invalid, 1);
                    }
                    break;
                }
                self.reached_from[node as usize] = Some(start);
                next = self.attachments[node as usize].parent();
            }
        }
    }

    pub fn word_count(&self) -> u32 {
        self.ids.last().map_or(0, |last| last.word)
    }
}
