//! The items `Entity`, `Bridge` and `SplitAnte` of one document.

use std::cmp::Reverse;
use std::fmt::Write;
use std::ops::Range;

use super::fields::Fields;
use super::ids::DocumentIds;
use super::links;
use super::openers::Openers;
use crate::model::{Document, MentionId, NodeId, Span};
use crate::write::losses::{Feature, Losses};
use crate::write::nesting::{Ends, Nesting, brackets};

/// An item of MISC.
pub(super) struct Item {
    pub node: NodeId,
    text: Range<usize>,
}

#[derive(Default)]
pub(super) struct Items {
    /// All items, without anything between them.
    text: String,
    /// In the order of their nodes.
    items: Vec<Item>,
    mention_spans: Vec<Span>,
}

/// A stretch of a mention that has brackets of its own. Its ranges are in a text of all such.
struct Part {
    span: Span,
    id: Range<usize>,
    fields: Range<usize>,
}

impl Items {
    /// Nothing if a mention needs a field that `fields` lacks.
    pub fn of(document: &Document, fields: &Fields, ids: &DocumentIds, losses: &mut Losses) -> Option<Self> {
        let written = writable_mentions(document, losses);
        let mut items = Self::default();
        let mut openers = Openers::new(document, fields);
        let mut parts = Vec::with_capacity(written.len());
        let mut text = String::new();
        for mention in written.iter().map(|&id| document.mention(id)) {
            items.mention_spans.push(mention.extent.span());
            let start = text.len();
            openers.push(mention, &mut text, losses).ok()?;
            let fields = start..text.len();
            for (number, &span) in (1..).zip(mention.extent.parts()) {
                let start = text.len();
                text.push_str(ids.get(mention.entity));
                if mention.extent.is_discontinuous() {
                    _ = write!(text, "[{number}/{}]", mention.extent.parts().len());
                }
                parts.push(Part { span, id: start..text.len(), fields: fields.clone() });
            }
        }
        items.add_brackets(parts, &text);
        links::add_bridges(document, &written, ids, &mut items, losses);
        links::add_split_antecedents(document, &written, fields, ids, &mut items, losses);
        items.items.sort_by_key(|item| item.node);
        Some(items)
    }

    fn add_brackets(&mut self, mut parts: Vec<Part>, text: &str) {
        // Parts with the same span are in the order of their ids, as udapi writes them.
        parts.sort_by_key(|part| (part.span.start, Reverse(part.span.end), &text.as_bytes()[part.id.clone()]));
        let spans: Vec<Span> = parts.iter().map(|part| part.span).collect();
        for on_node in brackets(&spans).chunk_by(|a, b| a.node == b.node) {
            let start = self.text.len();
            self.text.push_str("Entity=");
            for bracket in on_node {
                let part = &parts[bracket.span];
                let id = &text[part.id.clone()];
                match bracket.ends {
                    Ends::Opens => self.text.extend(["(", id, &text[part.fields.clone()]]),
                    Ends::Both => self.text.extend(["(", id, &text[part.fields.clone()], ")"]),
                    Ends::Closes => self.text.extend([id, ")"]),
                }
            }
            self.items.push(Item { node: on_node[0].node, text: start..self.text.len() });
        }
    }

    pub fn add(&mut self, node: NodeId, name: &str, value: &str) {
        let start = self.text.len();
        self.text.extend([name, "=", value]);
        self.items.push(Item { node, text: start..self.text.len() });
    }

    pub fn all(&self) -> &[Item] {
        &self.items
    }

    pub fn text_of(&self, item: &Item) -> &str {
        &self.text[item.text.clone()]
    }

    /// From the first node to the last of each mention that is written, in text order.
    pub fn mention_spans(&self) -> &[Span] {
        &self.mention_spans
    }
}

fn writable_mentions(document: &Document, losses: &mut Losses) -> Vec<MentionId> {
    let mut nesting = Nesting::new(document.entities().len());
    let mut writable = Vec::with_capacity(document.mentions().len());
    for (id, mention) in (0..).zip(document.mentions()).filter(|(_, mention)| !mention.detail().non_referring) {
        if nesting.admits(mention.entity, &mention.extent) {
            writable.push(id);
        } else {
            losses.add(Feature::Crossing, 1);
        }
    }
    writable
}
