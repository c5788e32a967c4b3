//! The item `Entity`, with all brackets of a node: `Entity=e1)(e2-person-1(e3-place-1)`.

use std::cmp::Reverse;
use std::fmt::Write;
use std::ops::Range;

use super::entity_ids::EntityIds;
use super::fields::{Fields, MissingField};
use super::items::EntityItems;
use super::openers::Openers;
use crate::IdVec;
use crate::model::{Document, MentionId, Span};
use crate::write::losses::{Feature, Losses};
use crate::write::nesting::{Bracket, Ends, Nesting, SpanId, brackets};

/// The mentions that refer and that brackets can hold, in text order.
pub(super) fn writable_mentions(document: &Document, losses: &mut Losses) -> Vec<MentionId> {
    let mut nesting = Nesting::new(document.entities().len());
    let mut writable = Vec::with_capacity(document.mentions().len());
    for (id, mention) in document.mentions().with_ids().filter(|(_, mention)| !mention.detail().non_referring) {
        if nesting.admits(mention.entity, &mention.extent) {
            writable.push(id);
        } else {
            losses.add(Feature::Crossing, 1);
        }
    }
    losses.add_unwritten_mentions(document, writable.len());
    writable
}

pub(super) fn add_entities(
    document: &Document,
    written: &[MentionId],
    fields: &Fields,
    ids: &EntityIds,
    items: &mut EntityItems,
    losses: &mut Losses,
) -> Result<(), MissingField> {
    let parts = Parts::new(document, written, fields, ids, losses)?;
    let brackets = brackets(&parts.parts.map(|part| part.span));
    for on_node in brackets.chunk_by(|a, b| a.node == b.node) {
        let node = on_node.first().expect("no chunk is empty").node;
        items.add(node, |out| parts.push_item(on_node, out));
    }
    Ok(())
}

/// The stretches of mentions that have brackets of their own.
struct Parts {
    /// In text order.
    parts: IdVec<SpanId, Part>,
    /// The ids and fields of all parts, without anything between them.
    text: String,
}

/// Its ranges are in [`Parts::text`].
struct Part {
    span: Span,
    /// The entity's id. In a mention with gaps it also says which part this is, as in `e7[1/2]`.
    id: Range<usize>,
    fields: Range<usize>,
}

impl Parts {
    fn new(
        document: &Document,
        written: &[MentionId],
        fields: &Fields,
        ids: &EntityIds,
        losses: &mut Losses,
    ) -> Result<Self, MissingField> {
        let mut openers = Openers::new(document, fields, ids);
        let mut parts = Vec::with_capacity(written.len());
        let mut text = String::new();
        for mention in written.iter().map(|&id| document.mention(id)) {
            let fields_start = text.len();
            openers.push(mention, &mut text, losses)?;
            let fields = fields_start..text.len();
            for (number, &span) in (1..).zip(mention.extent.parts()) {
                let id_start = text.len();
                text.push_str(ids.get(mention.entity));
                if mention.extent.is_discontinuous() {
                    _ = write!(text, "[{number}/{}]", mention.extent.parts().len());
                }
                parts.push(Part { span, id: id_start..text.len(), fields: fields.clone() });
            }
        }
        // Parts with the same span are in the order of their ids, as udapi writes them.
        parts.sort_by_key(|part| (part.span.start, Reverse(part.span.end), &text.as_bytes()[part.id.clone()]));
        Ok(Self { parts: parts.into(), text })
    }

    fn push_item(&self, brackets: &[Bracket], out: &mut String) {
        out.push_str("Entity=");
        for bracket in brackets {
            let part = &self.parts[bracket.span];
            let id = &self.text[part.id.clone()];
            if bracket.ends == Ends::Closes {
                out.push_str(id);
            } else {
                out.push('(');
                out.push_str(id);
                out.push_str(&self.text[part.fields.clone()]);
            }
            if bracket.ends != Ends::Opens {
                out.push(')');
            }
        }
    }
}
