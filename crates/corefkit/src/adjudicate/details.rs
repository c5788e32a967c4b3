//! The votes on what a mention has besides its entity: attributes, links such as bridging, and split antecedents.
//!
//! Annotators agree on a link if its ends are in the same entities of the gold, so these votes come after all else. The
//! links of one mention are voted on together. Two annotators' rival anchors are thus two readings, of which one wins.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::assembly::SUPPORT;
use super::decisions::DecidedLink;
use super::gold::{GoldDraft, GoldEntityId, GoldMentionId, Supporter};
use super::gold_entities::GoldEntities;
use crate::IdVec;
use crate::disputes::SideId;
use crate::model::{Document, EntityId, LinkTarget, Mention, MentionId};

/// Attributes that say how a mention was made. Nobody has to agree on those.
const UNVOTED: [&str; 3] = [Mention::NOTE, Mention::SUGGESTED, SUPPORT];

pub(super) type GoldLink = DecidedLink<GoldMentionId>;

/// What some annotators give one mention.
pub(super) struct Opinion<Value> {
    pub value: Value,
    pub sides: Vec<SideId>,
}

/// One at least, and the winner first.
pub(super) type Opinions<Value> = Vec<Opinion<Value>>;

pub(super) struct AttributeVote {
    pub mention: GoldMentionId,
    pub name: String,
    pub opinions: Opinions<String>,
}

pub(super) struct DetailVotes {
    /// Just those on which annotators differ.
    pub attributes: Vec<AttributeVote>,
    /// For each mention that anyone gave a link.
    pub links: BTreeMap<GoldMentionId, Opinions<Vec<GoldLink>>>,
    /// For the first mention of each entity that anyone gave members. A mention stands for each member.
    pub members: BTreeMap<GoldMentionId, Opinions<Vec<GoldMentionId>>>,
}

/// What became of one side's mentions and entities.
pub(super) struct SideInGold {
    /// None for a mention that the gold lacks.
    pub mentions: IdVec<MentionId, Option<GoldMentionId>>,
    /// The first of an entity's mentions that the gold has.
    pub entities: IdVec<EntityId, Option<GoldMentionId>>,
}

impl SideInGold {
    pub fn all(gold: &GoldDraft) -> IdVec<SideId, Self> {
        let sides = &gold.disputes.annotations().sides;
        let mut all = sides.map(|side| Self {
            mentions: IdVec::filled(None, side.document().mentions().len()),
            entities: IdVec::filled(None, side.document().entities().len()),
        });
        for id in gold.mentions.ids().filter(|&id| gold.mentions[id].is_in_gold()) {
            for Supporter { side, mention } in gold.supporters(id) {
                all[side].mentions[mention] = Some(id);
            }
        }
        for (side, in_gold) in sides.iter().zip(&mut all) {
            for (mention, &became) in side.document().mentions().iter().zip(&in_gold.mentions) {
                in_gold.entities[mention.entity] = in_gold.entities[mention.entity].or(became);
            }
        }
        all
    }

    /// The links of each mention that has any. A link counts only if the gold has both its ends.
    fn links(&self, document: &Document) -> BTreeMap<GoldMentionId, Vec<GoldLink>> {
        let mut links = BTreeMap::<GoldMentionId, Vec<GoldLink>>::new();
        for link in document.links() {
            let (target, is_to_entity) = match link.target {
                LinkTarget::Mention(target) => (self.mentions[target], false),
                LinkTarget::Entity(target) => (self.entities[target], true),
            };
            if let (Some(source), Some(target)) = (self.mentions[link.source], target) {
                let link = GoldLink { kind: link.kind, label: link.label.clone(), target, is_to_entity };
                links.entry(source).or_default().push(link);
            }
        }
        links
    }

    /// The members of each plural that has any.
    fn members(&self, document: &Document, gold: &GoldDraft) -> BTreeMap<GoldEntityId, Vec<GoldMentionId>> {
        let mut members = BTreeMap::<GoldEntityId, Vec<GoldMentionId>>::new();
        for (entity, &plural) in document.entities().iter().zip(&self.entities) {
            let Some(plural) = plural else { continue };
            for member in entity.members.iter().filter_map(|&member| self.entities[member]) {
                if !gold.are_together(member, plural) {
                    members.entry(gold.mentions[plural].entity).or_default().push(member);
                }
            }
        }
        members
    }
}

impl DetailVotes {
    pub fn count(gold: &GoldDraft, entities: &GoldEntities, in_gold: &IdVec<SideId, SideInGold>) -> Self {
        Self {
            attributes: count_attributes(gold),
            links: count_links(gold, in_gold),
            members: count_members(gold, entities, in_gold),
        }
    }
}

/// Who has no value for an attribute has no vote on it.
fn count_attributes(gold: &GoldDraft) -> Vec<AttributeVote> {
    let mut votes = Vec::new();
    for mention in gold.mentions.ids().filter(|&id| gold.mentions[id].is_in_gold()) {
        let lists = gold.supporters(mention).map(|supporter| &gold.annotated(supporter).detail().attributes);
        if lists.clone().zip(lists.clone().skip(1)).all(|(list, next)| list == next) {
            continue;
        }
        let mut seen = UNVOTED.to_vec();
        for (name, _) in lists.flatten() {
            if seen.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                continue;
            }
            seen.push(name);
            let mut opinions = Opinions::new();
            for supporter in gold.supporters(mention) {
                if let Some(value) = gold.annotated(supporter).attribute(name) {
                    add_vote(&mut opinions, supporter.side, value.to_owned(), String::eq);
                }
            }
            if opinions.len() > 1 {
                opinions.sort_by_key(|opinion| Reverse(opinion.sides.len()));
                votes.push(AttributeVote { mention, name: name.clone(), opinions });
            }
        }
    }
    votes
}

fn count_links(
    gold: &GoldDraft,
    in_gold: &IdVec<SideId, SideInGold>,
) -> BTreeMap<GoldMentionId, Opinions<Vec<GoldLink>>> {
    let sides = &gold.disputes.annotations().sides;
    let by_side: IdVec<SideId, _> = sides.iter().zip(in_gold).map(|(side, map)| map.links(side.document())).collect();
    let mut votes = BTreeMap::new();
    for &source in by_side.iter().flat_map(BTreeMap::keys) {
        let mut opinions = Opinions::new();
        for Supporter { side, .. } in gold.supporters(source) {
            let links = by_side[side].get(&source);
            if links.is_some() || has_linked(gold, side, source) {
                let links = links.map_or(&[][..], Vec::as_slice);
                let opinion = add_vote(&mut opinions, side, links.to_vec(), |a, b| are_same_links(gold, a, b));
                add_labels(gold, &mut opinion.value, links);
            }
        }
        votes.insert(source, fullest_of_commonest_first(opinions));
    }
    votes
}

fn count_members(
    gold: &GoldDraft,
    entities: &GoldEntities,
    in_gold: &IdVec<SideId, SideInGold>,
) -> BTreeMap<GoldMentionId, Opinions<Vec<GoldMentionId>>> {
    let sides = &gold.disputes.annotations().sides;
    let by_side: IdVec<SideId, _> =
        sides.iter().zip(in_gold).map(|(side, map)| map.members(side.document(), gold)).collect();
    let mut votes = BTreeMap::new();
    for &plural in by_side.iter().flat_map(BTreeMap::keys) {
        let chain = entities.chain_of(plural);
        let Some(&first) = chain.first() else { continue };
        let mut opinions = Opinions::new();
        for side in sides.ids() {
            let members = by_side[side].get(&plural);
            let mut supporters = chain.iter().flat_map(|&mention| gold.supporters(mention));
            if members.is_some() || (has_linked(gold, side, first) && supporters.any(|other| other.side == side)) {
                let members = members.cloned().unwrap_or(Vec::new());
                add_vote(&mut opinions, side, members, |a, b| are_same_members(gold, a, b));
            }
        }
        votes.insert(first, fullest_of_commonest_first(opinions));
    }
    votes
}

/// Whether an annotator had not stopped linking at `mention`.
fn has_linked(gold: &GoldDraft, side: SideId, mention: GoldMentionId) -> bool {
    let extent = gold.mentions[mention].extent.as_ref().expect("a mention of the gold has its words");
    gold.disputes.annotations().omissions[side].has_linked(gold.text.side.shared_span(extent.span()))
}

/// Gives the opinion that the vote went to.
fn add_vote<Value>(
    opinions: &mut Opinions<Value>,
    side: SideId,
    value: Value,
    is_same: impl Fn(&Value, &Value) -> bool,
) -> &mut Opinion<Value> {
    let place = opinions.iter().position(|opinion| is_same(&opinion.value, &value)).unwrap_or(opinions.len());
    if place == opinions.len() {
        opinions.push(Opinion { value, sides: Vec::new() });
    }
    opinions[place].sides.push(side);
    &mut opinions[place]
}

/// Annotators miss links more often than they invent them, so more links win a tie.
fn fullest_of_commonest_first<T>(mut opinions: Opinions<Vec<T>>) -> Opinions<Vec<T>> {
    opinions.sort_by_key(|opinion| Reverse((opinion.sides.len(), opinion.value.len())));
    opinions
}

/// Some formats have no labels, so a link without one agrees with any.
pub(super) fn are_same_links(gold: &GoldDraft, a: &[GoldLink], b: &[GoldLink]) -> bool {
    are_same_sets(a, b, |a, b| {
        let has_same_label = a.label == b.label || a.label.is_empty() || b.label.is_empty();
        a.kind == b.kind && has_same_label && gold.are_together(a.target, b.target)
    })
}

/// Gives those of `links` that have no label that of the same link among `others`.
fn add_labels(gold: &GoldDraft, links: &mut [GoldLink], others: &[GoldLink]) {
    for link in links.iter_mut().filter(|link| link.label.is_empty()) {
        if let Some(same) =
            others.iter().find(|other| other.kind == link.kind && gold.are_together(other.target, link.target))
        {
            link.label.clone_from(&same.label);
        }
    }
}

pub(super) fn are_same_members(gold: &GoldDraft, a: &[GoldMentionId], b: &[GoldMentionId]) -> bool {
    are_same_sets(a, b, |&a, &b| gold.are_together(a, b))
}

fn are_same_sets<T>(a: &[T], b: &[T], is_same: impl Fn(&T, &T) -> bool) -> bool {
    a.iter().all(|one| b.iter().any(|other| is_same(one, other)))
        && b.iter().all(|one| a.iter().any(|other| is_same(one, other)))
}
