//! The items `Entity`, `Bridge` and `SplitAnte` of one document, until their rows are written.

use std::ops::Range;

use crate::model::{NodeId, Span};

/// An item of MISC.
pub(super) struct EntityItem {
    pub node: NodeId,
    /// Where it is in [`EntityItems::text`].
    text: Range<usize>,
}

pub(super) struct EntityItems {
    /// All items, without anything between them.
    text: String,
    items: Vec<EntityItem>,
    mention_spans: Vec<Span>,
}

impl EntityItems {
    pub fn new(mention_spans: Vec<Span>) -> Self {
        Self { text: String::new(), items: Vec::new(), mention_spans }
    }

    /// Adds to `node` the item that `write` appends.
    pub fn add(&mut self, node: NodeId, write: impl FnOnce(&mut String)) {
        let start = self.text.len();
        write(&mut self.text);
        self.items.push(EntityItem { node, text: start..self.text.len() });
    }

    /// Puts the items in the order of their nodes, once all are there.
    pub fn sort(&mut self) {
        self.items.sort_by_key(|item| item.node);
    }

    pub fn items(&self) -> &[EntityItem] {
        &self.items
    }

    pub fn text_of(&self, item: &EntityItem) -> &str {
        &self.text[item.text.clone()]
    }

    /// From the first node to the last of each mention that is written, in text order.
    pub fn mention_spans(&self) -> &[Span] {
        &self.mention_spans
    }
}
