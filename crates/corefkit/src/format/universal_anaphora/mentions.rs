//! Makes mentions of the markables, and adds what the other layers say of them.

use super::cells::{item, items};
use super::markables::{Markable, MarkableId, Markables};
use super::unread::Unread;
use crate::diagnostic::quoted;
use crate::format::ReadContext;
use crate::format::brackets::EntityLabels;
use crate::model::{Draft, EntityId, Extent, Link, LinkKind, LinkTarget, Mention, MentionId, NodeId, Span};
use crate::{Code, Id, IdVec, Log};

/// What the id of an "entity" ends with if its markables do not refer.
const NON_REFERRING_SUFFIX: &str = "-Pseudo";

/// Adds the `markables` to `draft`. `layer_openers` are the openers of the other layers that are read.
pub(super) fn add<'a>(
    context: &ReadContext,
    markables: &Markables<'a>,
    layer_openers: &[&'a str],
    draft: &mut Draft,
    unread: &mut Unread<'a>,
    log: &mut Log,
) {
    let mut builder = MentionBuilder {
        context,
        markables,
        words: draft.text.words().collect(),
        draft,
        unread,
        labels: EntityLabels::for_mentions(markables.list.len()),
        mentions: IdVec::with_capacity(markables.list.len()),
        memberships: Vec::new(),
    };
    for markable in &markables.list {
        let mention = builder.add_mention(markable);
        builder.mentions.push(mention);
    }
    builder.add_members(log);
    for opener in layer_openers {
        builder.read_layer_opener(opener, log);
    }
}

/// An `ElementOf`: the entity `member` is one of those that a plural refers to.
struct Membership<'a> {
    member: EntityId,
    plural_label: &'a str,
}

struct MentionBuilder<'a, 'b> {
    context: &'b ReadContext<'b>,
    markables: &'b Markables<'a>,
    /// The nodes that `Min` counts: all but the empty ones.
    words: Vec<NodeId>,
    draft: &'b mut Draft,
    unread: &'b mut Unread<'a>,
    labels: EntityLabels<'a>,
    /// Each markable's mention, unless repairing dropped it.
    mentions: IdVec<MarkableId, Option<MentionId>>,
    /// They wait until all entities are known, since a plural usually comes after its members.
    memberships: Vec<Membership<'a>>,
}

impl<'a> MentionBuilder<'a, '_> {
    /// Nothing if no part of the markable ever closed.
    fn add_mention(&mut self, markable: &Markable<'a>) -> Option<MentionId> {
        let extent = Extent::from_parts(markable.parts.iter().copied())?;
        let line = self.draft.lines[extent.span().first().index()];
        let entity = self.labels.get_or_add(markable.entity_label, self.draft);
        let mut mention = Mention::new(extent, entity).on_line(line);
        if let Some(min) = item(markable.opener, "Min") {
            self.set_minimal_span(min, &mut mention);
        }
        if markable.entity_label.ends_with(NON_REFERRING_SUFFIX) {
            mention.detail_mut().non_referring = true;
        }
        if self.context.options.layers.tags {
            add_attributes(markable.opener, &mut mention);
        }
        if let Some(plurals) = item(markable.opener, "ElementOf") {
            for plural_label in plurals.split(',') {
                self.memberships.push(Membership { member: entity, plural_label });
            }
        }
        Some(self.draft.mentions.add(mention))
    }

    /// `min` is the number of one word, or those of the first and the last, as in `7,9`.
    fn set_minimal_span(&mut self, min: &'a str, mention: &mut Mention) {
        let (first_number, last_number) = min.split_once(',').unwrap_or((min, min));
        let minimal = match (self.nth_word(first_number), self.nth_word(last_number)) {
            (Some(first), Some(last)) if first <= last => Some(Span::from_to(first, last).into()),
            _ => None,
        };
        if minimal.is_none() {
            self.unread.minimal_spans.push(first_number);
        }
        mention.detail_mut().minimal = minimal;
    }

    /// The word of the document that `number` names, counting from 1.
    fn nth_word(&self, number: &str) -> Option<NodeId> {
        let number: usize = number.parse().ok()?;
        self.words.get(number.checked_sub(1)?).copied()
    }

    fn add_members(&mut self, log: &mut Log) {
        for &Membership { member, plural_label } in &self.memberships {
            match self.labels.get(plural_label) {
                Some(plural) => self.draft.entities[plural].members.push(member),
                None => self.warn_of_dangling_link(plural_label, log),
            }
        }
    }

    /// An opener with a `MentionAnchor` is a bridging link from its markable. Any other gives attributes to that.
    fn read_layer_opener(&mut self, opener: &'a str, log: &mut Log) {
        let mention = item(opener, "MarkableID").and_then(|name| self.mention_named(name));
        if let Some(anchor_name) = item(opener, "MentionAnchor") {
            let (Some(source), Some(anchor)) = (mention, self.mention_named(anchor_name)) else {
                self.warn_of_dangling_link(opener, log);
                return;
            };
            let label = item(opener, "Rel").unwrap_or("").into();
            self.draft.links.push(Link {
                kind: LinkKind::Bridging,
                label,
                source,
                target: LinkTarget::Mention(anchor),
            });
        } else if let Some(mention) = mention {
            if self.context.options.layers.tags {
                add_attributes(opener, &mut self.draft.mentions[mention]);
            }
        } else {
            self.unread.stray_openers.push(opener);
        }
    }

    /// The mention with this `MarkableID`.
    fn mention_named(&self, name: &str) -> Option<MentionId> {
        let markable = *self.markables.by_name.get(name)?;
        self.mentions[markable]
    }

    fn warn_of_dangling_link(&self, text: &str, log: &mut Log) {
        let message = format!("{} names what this document does not have; the link is dropped", quoted(text));
        log.warn(self.context.source.problem(Code::DanglingLink, text, message).remedy("correct or remove it"));
    }
}

fn add_attributes(opener: &str, mention: &mut Mention) {
    for (name, value) in items(opener) {
        if !matches!(name, "EntityID" | "MarkableID" | "Min" | "ElementOf") {
            mention.detail_mut().attributes.push((name.into(), value.into()));
        }
    }
}
