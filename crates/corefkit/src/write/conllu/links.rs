//! `Bridge` and `SplitAnte`. Both join entities, and stand where a mention of the second begins.

use foldhash::HashSet;

use super::fields::Fields;
use super::ids::DocumentIds;
use super::items::Items;
use crate::model::{Document, EntityId, LinkKind, LinkTarget, MentionId, NodeId};
use crate::write::anchor_in;
use crate::write::losses::{Feature, Losses};

/// One link in an item, such as `e1<e2:part`.
struct Statement {
    node: NodeId,
    text: String,
}

pub(super) fn add_bridges(
    document: &Document,
    written: &[MentionId],
    ids: &DocumentIds,
    items: &mut Items,
    losses: &mut Losses,
) {
    if document.links().is_empty() {
        return;
    }
    let chains = chains(document, written);
    let mut seen = HashSet::default();
    let mut statements = Vec::new();
    for link in document.links().iter().filter(|link| link.kind == LinkKind::Bridging) {
        let anaphor = document.mention(link.source).entity;
        let anchor = match link.target {
            LinkTarget::Mention(mention) => document.mention(mention).entity,
            LinkTarget::Entity(entity) => entity,
        };
        let node = start_of(document, link.source);
        let anaphors = &chains[anaphor as usize];
        let anchors = &chains[anchor as usize];
        let has_both_ends = anchor != anaphor && !anchors.is_empty() && anaphors.binary_search(&link.source).is_ok();
        if !has_both_ends || !seen.insert((node, anchor, anaphor)) {
            losses.add(Feature::Bridging, 1);
            continue;
        }
        // Readers give the link to the shortest mention that begins on the node.
        let read_anaphor = anaphors[anaphors.partition_point(|&other| start_of(document, other) <= node) - 1];
        let keeps_anchor = match link.target {
            LinkTarget::Mention(mention) => anchor_in(anchors, link.source) == Some(mention),
            LinkTarget::Entity(_) => true,
        };
        losses.add(Feature::MovedLink, usize::from(read_anaphor != link.source || !keeps_anchor));
        let subtype = subtype(&link.label);
        let relation = in_small_letters(subtype);
        losses.add(Feature::LinkLabel, usize::from(!relation.eq_ignore_ascii_case(subtype)));
        let colon = if relation.is_empty() { "" } else { ":" };
        statements.push(Statement { node, text: format!("{}<{}{colon}{relation}", ids.get(anchor), ids.get(anaphor)) });
    }
    add_items("Bridge", statements, items);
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

pub(super) fn add_split_antecedents(
    document: &Document,
    written: &[MentionId],
    fields: &Fields,
    ids: &DocumentIds,
    items: &mut Items,
    losses: &mut Losses,
) {
    if document.entities().iter().all(|entity| entity.members.is_empty()) {
        return;
    }
    let chains = chains(document, written);
    let mut statements = Vec::new();
    for ((plural, entity), chain) in (0..).zip(document.entities()).zip(&chains) {
        let mut seen = HashSet::default();
        let mut members: Vec<EntityId> = entity.members.iter().copied().filter(|&member| seen.insert(member)).collect();
        members.retain(|&member| member != plural && !chains[member as usize].is_empty());
        // The validator refuses an antecedent that is split into one.
        if chain.is_empty() || members.len() < 2 && !fields.has_local_ids() {
            members.clear();
        }
        losses.add(Feature::Member, seen.len() - members.len());
        // CorefUD marks the plural's first mention, and GUM the one that it calls an aggregate.
        let aggregate = chain.iter().find(|&&mention| fields.has_local_ids() && is_aggregate(document, mention));
        let Some(&mention) = aggregate.or(chain.first()) else { continue };
        for member in members {
            let text = format!("{}<{}", ids.get(member), ids.get(plural));
            statements.push(Statement { node: start_of(document, mention), text });
        }
    }
    add_items("SplitAnte", statements, items);
}

fn is_aggregate(document: &Document, mention: MentionId) -> bool {
    document.mention(mention).attribute("infstat") == Some("acc:aggr")
}

/// The written mentions of each entity, in text order.
fn chains(document: &Document, written: &[MentionId]) -> Vec<Vec<MentionId>> {
    let mut chains = vec![Vec::new(); document.entities().len()];
    for &mention in written {
        chains[document.mention(mention).entity as usize].push(mention);
    }
    chains
}

fn start_of(document: &Document, mention: MentionId) -> NodeId {
    document.mention(mention).extent.span().start
}

/// A node has at most one item of each name.
fn add_items(name: &str, mut statements: Vec<Statement>, items: &mut Items) {
    statements.sort_by_key(|statement| statement.node);
    for on_node in statements.chunk_by(|a, b| a.node == b.node) {
        let texts: Vec<&str> = on_node.iter().map(|statement| statement.text.as_str()).collect();
        items.add(on_node[0].node, name, &texts.join(","));
    }
}
