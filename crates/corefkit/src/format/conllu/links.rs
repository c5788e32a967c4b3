//! CorefUD's links between entities: `Bridge=anchor<anaphor:relation`, and `SplitAnte=member<plural`.
//!
//! Both name entities, but bridging is said of a mention. That is the anaphor's latest mention to begin on or before
//! the node of the link.

use super::notation::decoded;
use crate::diagnostic::quoted;
use crate::format::brackets::EntityLabels;
use crate::model::{Draft, EntityId, Link, LinkKind, LinkTarget, MentionId, NodeId};
use crate::source::Source;
use crate::{Code, Log};

/// Shorter items than `Bridge=1<2` are not taken for links.
const SHORTEST_ITEM: usize = 10;

#[derive(Clone, Copy)]
enum LinkItem {
    Bridge,
    SplitAntecedent,
}

struct WrittenLink<'a> {
    item: LinkItem,
    node: NodeId,
    /// Such as `e3<e4:part`.
    text: &'a str,
}

/// The links of a document. They may name entities that come later, so they wait until all are read.
#[derive(Default)]
pub(super) struct PendingLinks<'a> {
    links: Vec<WrittenLink<'a>>,
}

impl<'a> PendingLinks<'a> {
    /// Notes the links in an `item` of the MISC of `node`, if it has any.
    #[inline]
    pub fn read_item(&mut self, node: NodeId, item: &'a str) {
        if item.get(..SHORTEST_ITEM).is_none() {
            return;
        }
        let (item, links) = match item.split_once('=') {
            Some(("Bridge", links)) => (LinkItem::Bridge, links),
            Some(("SplitAnte" | "Split", links)) => (LinkItem::SplitAntecedent, links),
            _ => return,
        };
        for text in links.split(',') {
            self.links.push(WrittenLink { item, node, text });
        }
    }

    /// Adds the links to `draft`, which must have its mentions. Warns of those that lead nowhere.
    pub fn resolve(&self, labels: &EntityLabels, source: &Source, draft: &mut Draft, log: &mut Log) {
        if self.links.is_empty() {
            return;
        }
        let starts = MentionStarts::new(draft);
        for &WrittenLink { item, node, text } in &self.links {
            let (ids, relation) = text.split_once(':').unwrap_or((text, ""));
            if let Some((antecedent_id, anaphor_id)) = ids.split_once('<')
                && let Some(antecedent) = labels.get(antecedent_id)
                && let Some(anaphor) = labels.get(anaphor_id)
                && let Some(mention) = starts.latest(anaphor, node)
            {
                match item {
                    LinkItem::Bridge => draft.links.push(Link {
                        kind: LinkKind::Bridging,
                        label: decoded(relation).into(),
                        source: mention,
                        target: LinkTarget::Entity(antecedent),
                    }),
                    LinkItem::SplitAntecedent => draft.entities[anaphor].members.push(antecedent),
                }
            } else {
                let link = quoted(text);
                let message =
                    format!("the link {link} names an entity that this document does not have; it is dropped");
                log.warn(source.problem(Code::DanglingLink, text, message).remedy("correct or remove it"));
            }
        }
    }
}

/// Sorts by entity, and then in text order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MentionStart {
    entity: EntityId,
    node: NodeId,
    mention: MentionId,
}

struct MentionStarts {
    sorted: Vec<MentionStart>,
}

impl MentionStarts {
    fn new(draft: &Draft) -> Self {
        let mut sorted = Vec::with_capacity(draft.mentions.len());
        for (id, mention) in draft.mentions.with_ids() {
            sorted.push(MentionStart { entity: mention.entity, node: mention.extent.span().first(), mention: id });
        }
        sorted.sort_unstable();
        Self { sorted }
    }

    /// The last mention of `entity` that begins on or before `node`.
    fn latest(&self, entity: EntityId, node: NodeId) -> Option<MentionId> {
        let end = self.sorted.partition_point(|start| (start.entity, start.node) <= (entity, node));
        let latest = self.sorted[..end].last()?;
        (latest.entity == entity).then_some(latest.mention)
    }
}
