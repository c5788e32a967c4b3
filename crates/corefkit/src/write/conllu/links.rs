//! `Bridge` and `SplitAnte`. Both join entities, and stand where a mention of the second begins.

use foldhash::HashSet;

use super::as_read::AsRead;
use super::entity_ids::EntityIds;
use super::fields::Fields;
use super::items::EntityItems;
use crate::IdVec;
use crate::model::{Document, EntityId, Link, LinkKind, LinkTarget, MentionId, NodeId};
use crate::write::layout::anchor_in;
use crate::write::losses::{Feature, Losses};

pub(super) fn add_links(
    document: &Document,
    written: &[MentionId],
    fields: &Fields,
    ids: &EntityIds,
    items: &mut EntityItems,
    losses: &mut Losses,
) {
    // Most documents have neither kind, and need no chains.
    if document.links().is_empty() && document.entities().iter().all(|entity| entity.members.is_empty()) {
        return;
    }
    let mut chains = document.entities().map(|_| Vec::new());
    for &mention in written {
        chains[document.mention(mention).entity].push(mention);
    }
    let writer = LinkWriter { document, fields, ids, chains };
    add_items("Bridge", writer.bridges(losses), items);
    add_items("SplitAnte", writer.split_antecedents(losses), items);
}

/// One link in an item, such as `e1<e2:part`.
struct Statement {
    node: NodeId,
    text: String,
}

/// A node has at most one item of each name, with commas between its statements.
fn add_items(name: &str, mut statements: Vec<Statement>, items: &mut EntityItems) {
    statements.sort_by_key(|statement| statement.node);
    for on_node in statements.chunk_by(|a, b| a.node == b.node) {
        let node = on_node.first().expect("no chunk is empty").node;
        let texts: Vec<&str> = on_node.iter().map(|statement| statement.text.as_str()).collect();
        items.add(node, |out| out.extend([name, "=", &texts.join(",")]));
    }
}

/// All that the notation can say about the ends of a bridging link.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bridge {
    /// Where the anaphor begins.
    node: NodeId,
    anchor: EntityId,
    anaphor: EntityId,
}

struct LinkWriter<'a> {
    document: &'a Document,
    fields: &'a Fields,
    ids: &'a EntityIds,
    /// The written mentions of each entity, in text order.
    chains: IdVec<EntityId, Vec<MentionId>>,
}

impl LinkWriter<'_> {
    fn bridges(&self, losses: &mut Losses) -> Vec<Statement> {
        let mut seen = HashSet::default();
        let mut statements = Vec::new();
        for link in self.document.links().iter().filter(|link| link.kind == LinkKind::Bridging) {
            let bridge = self.bridge(link);
            if !self.has_both_ends(link, bridge) || !seen.insert(bridge) {
                losses.add(Feature::Bridging, 1);
                continue;
            }
            if !self.is_read_with_same_ends(link, bridge) {
                losses.add(Feature::MovedLink, 1);
            }
            let subtype = subtype(&link.label);
            let relation = in_small_letters(subtype);
            if !relation.eq_ignore_ascii_case(subtype) {
                losses.add(Feature::LinkLabel, 1);
            }
            let colon = if relation.is_empty() { "" } else { ":" };
            let text = format!("{}<{}{colon}{relation}", self.ids.get(bridge.anchor), self.ids.get(bridge.anaphor));
            statements.push(Statement { node: bridge.node, text });
        }
        statements
    }

    fn bridge(&self, link: &Link) -> Bridge {
        let anchor = match link.target {
            LinkTarget::Mention(mention) => self.document.mention(mention).entity,
            LinkTarget::Entity(entity) => entity,
        };
        Bridge { node: self.first_node(link.source), anchor, anaphor: self.document.mention(link.source).entity }
    }

    fn has_both_ends(&self, link: &Link, bridge: Bridge) -> bool {
        bridge.anchor != bridge.anaphor
            && !self.chains[bridge.anchor].is_empty()
            && self.chains[bridge.anaphor].binary_search(&link.source).is_ok()
    }

    fn is_read_with_same_ends(&self, link: &Link, bridge: Bridge) -> bool {
        // Readers give the link to the shortest mention that begins on the node, which is the last in text order.
        let anaphors = &self.chains[bridge.anaphor];
        let begun_count = anaphors.partition_point(|&mention| self.first_node(mention) <= bridge.node);
        let keeps_anaphor = anaphors[..begun_count].last() == Some(&link.source);
        let keeps_anchor = match link.target {
            LinkTarget::Mention(mention) => anchor_in(&self.chains[bridge.anchor], link.source) == Some(mention),
            LinkTarget::Entity(_) => true,
        };
        keeps_anaphor && keeps_anchor
    }

    fn split_antecedents(&self, losses: &mut Losses) -> Vec<Statement> {
        let mut statements = Vec::new();
        for (plural, _) in self.document.entities().with_ids().filter(|(_, entity)| !entity.members.is_empty()) {
            let members = self.writable_members(plural, losses);
            for node in self.marked_nodes(plural) {
                for &member in &members {
                    let text = format!("{}<{}", self.ids.get(member), self.ids.get(plural));
                    statements.push(Statement { node, text });
                }
            }
        }
        statements
    }

    fn writable_members(&self, plural: EntityId, losses: &mut Losses) -> Vec<EntityId> {
        let mut distinct = HashSet::default();
        let mut members = Vec::new();
        for &member in &self.document.entities()[plural].members {
            if distinct.insert(member) && member != plural && !self.chains[member].is_empty() {
                members.push(member);
            }
        }
        // The validator refuses an antecedent that is split into one.
        let are_too_few = members.len() < 2 && !self.fields.has_local_ids();
        if self.chains[plural].is_empty() || are_too_few {
            members.clear();
        }
        losses.add(Feature::Member, distinct.len() - members.len());
        members
    }

    /// Where the antecedents of `plural` are listed: where the source had them, if a mention still begins there.
    fn marked_nodes(&self, plural: EntityId) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        if let Some(as_read) = AsRead::of(self.document) {
            nodes.extend(self.chains[plural].iter().map(|&mention| self.first_node(mention)));
            nodes.retain(|&node| as_read.has_antecedents(node, self.ids.get(plural)));
            nodes.dedup();
        }
        if nodes.is_empty() {
            nodes.extend(self.marked_mention(plural).map(|mention| self.first_node(mention)));
        }
        nodes
    }

    /// CorefUD marks the plural's first mention, and GUM the one that it calls an aggregate.
    fn marked_mention(&self, plural: EntityId) -> Option<MentionId> {
        let chain = &self.chains[plural];
        if self.fields.has_local_ids()
            && let Some(&aggregate) = chain.iter().find(|&&mention| self.is_aggregate(mention))
        {
            return Some(aggregate);
        }
        chain.first().copied()
    }

    fn is_aggregate(&self, mention: MentionId) -> bool {
        self.document.mention(mention).attribute("infstat") == Some("acc:aggr")
    }

    fn first_node(&self, mention: MentionId) -> NodeId {
        self.document.mention(mention).extent.span().first()
    }
}

/// The `part` of `bridge:part` or `Bridging_part`.
fn subtype(label: &str) -> &str {
    match label.split_once([':', '_']) {
        Some((kind, subtype)) if kind.to_ascii_lowercase().starts_with("bridg") => subtype,
        _ => label,
    }
}

/// A relation has only the letters a to z.
fn in_small_letters(label: &str) -> String {
    label.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase()).collect()
}
