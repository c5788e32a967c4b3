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

/// Every item with links begins with one of these.
pub(super) const LINK_ITEM_STARTS: [&str; 2] = ["Bridge=", "Split"];

#[derive(Clone, Copy)]
enum LinkItem {
    Bridge,
    SplitAntecedent,
}

impl LinkItem {
    /// The kind and the value of an `item` of MISC, if it has links.
    #[inline]
    fn parse(item: &str) -> Option<(Self, &str)> {
        let (kind, links) = if let Some(links) = item.strip_prefix("Bridge=") {
            (Self::Bridge, links)
        } else if let Some(links) = item.strip_prefix("SplitAnte=") {
            (Self::SplitAntecedent, links)
        } else {
            // GUM's older name is a common word, which a treebank may use for something else.
            (Self::SplitAntecedent, item.strip_prefix("Split=").filter(|links| links.contains('<'))?)
        };
        (!matches!(links, "" | "_")).then_some((kind, links))
    }
}

pub(super) fn is_link_item(item: &str) -> bool {
    LinkItem::parse(item).is_some()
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
        let Some((item, links)) = LinkItem::parse(item) else { return };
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
            let Some((antecedent, anaphor)) = named_entities(ids, labels) else {
                warn_of_dropped(text, "names an entity that this document does not have", source, log);
                continue;
            };
            match item {
                LinkItem::SplitAntecedent => draft.entities[anaphor].members.push(antecedent),
                LinkItem::Bridge => match starts.latest(anaphor, node) {
                    Some(mention) => draft.links.push(Link {
                        kind: LinkKind::Bridging,
                        label: decoded(relation).into(),
                        source: mention,
                        target: LinkTarget::Entity(antecedent),
                    }),
                    None => warn_of_dropped(text, "comes before every mention of its anaphor", source, log),
                },
            }
        }
    }
}

/// The antecedent and the anaphor in `ids` such as `e3<e4`.
fn named_entities(ids: &str, labels: &EntityLabels) -> Option<(EntityId, EntityId)> {
    let (antecedent, anaphor) = ids.split_once('<')?;
    Some((labels.get(antecedent)?, labels.get(anaphor)?))
}

/// `link` is a slice of the source.
pub(super) fn warn_of_dropped(link: &str, reason: &str, source: &Source, log: &mut Log) {
    let message = format!("the link {} {reason}; it is dropped", quoted(link));
    log.warn(source.problem(Code::DanglingLink, link, message).remedy("correct or remove it"));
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
