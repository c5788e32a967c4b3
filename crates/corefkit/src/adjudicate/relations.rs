//! What the gold has beyond identity: the links and split antecedents that half the annotators have, and the entity
//! labels that all agree on.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::gold::GoldDraft;
use crate::IdVec;
use crate::disputes::{Omissions, SideId};
use crate::model::{Document, Draft, EntityId, Link, LinkTarget, MentionId, Span};

/// For each of one side's mentions, the mention of the gold that it became.
pub(super) type MentionMap = IdVec<MentionId, Option<MentionId>>;

/// For each of one side's entities, the gold's entity of the first of its mentions that the gold has.
type EntityMap = IdVec<EntityId, Option<EntityId>>;

/// Whether `votes` are at least half of the annotators who have a say at `span` of the gold's text.
pub(super) fn is_at_least_half_of_voters(
    votes: usize,
    gold: &GoldDraft,
    span: Span,
    has_say: fn(&Omissions, Span) -> bool,
) -> bool {
    let shared = gold.text.side.shared_span(span);
    let voters = gold.disputes.annotations().omissions.iter().filter(|omissions| has_say(omissions, shared));
    2 * votes >= voters.count()
}

/// Adds them to `draft`, which has the mentions of `gold`. `in_gold` says where each side's mentions went.
pub(super) fn add_relations(draft: &mut Draft, gold: &GoldDraft, in_gold: &IdVec<SideId, MentionMap>) {
    let sides = &gold.disputes.annotations().sides;
    let mut votes = RelationVotes {
        links: BTreeMap::new(),
        members: BTreeMap::new(),
        labels: IdVec::filled(LabelVotes::default(), draft.entities.len()),
    };
    for (side, mentions) in sides.iter().zip(in_gold) {
        let entities = map_entities(side.document(), mentions, draft);
        votes.count_links(side.document(), mentions, &entities);
        votes.count_members_and_labels(side.document(), &entities);
        add_names(draft, side.document(), &entities);
    }
    add_links(draft, gold, votes.links);
    add_members(draft, gold, votes.members);
    add_labels(draft, &votes.labels, sides.len());
}

/// An entity takes the name that the first annotator who named it gave it.
fn add_names(draft: &mut Draft, document: &Document, entities: &EntityMap) {
    for (entity, &in_gold) in document.entities().iter().zip(entities) {
        if let Some(in_gold) = in_gold
            && draft.entities[in_gold].name.is_none()
        {
            draft.entities[in_gold].name = entity.name.clone();
        }
    }
}

fn map_entities(document: &Document, mentions: &MentionMap, draft: &Draft) -> EntityMap {
    let mut entities = IdVec::filled(None, document.entities().len());
    for (mention, &in_gold) in document.mentions().iter().zip(mentions) {
        if let Some(in_gold) = in_gold {
            entities[mention.entity].get_or_insert(draft.mentions[in_gold].entity);
        }
    }
    entities
}

/// What makes two annotators' links the same link of the gold. Its links are in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LinkKey<'a> {
    source: MentionId,
    target: OrderedTarget,
    label: &'a str,
}

/// A [`LinkTarget`] that can be sorted.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum OrderedTarget {
    Mention(MentionId),
    Entity(EntityId),
}

impl From<LinkTarget> for OrderedTarget {
    fn from(target: LinkTarget) -> Self {
        match target {
            LinkTarget::Mention(mention) => Self::Mention(mention),
            LinkTarget::Entity(entity) => Self::Entity(entity),
        }
    }
}

struct VotedLink {
    link: Link,
    votes: usize,
}

/// That one entity is a member of a plural one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Membership {
    plural: EntityId,
    member: EntityId,
}

/// The labels of the annotators' entities that became one entity of the gold.
#[derive(Clone, Copy, Default)]
struct LabelVotes<'a> {
    /// The first such entity's, if it has one.
    first: Option<&'a str>,
    votes: usize,
    is_unanimous: bool,
}

impl<'a> LabelVotes<'a> {
    fn count(&mut self, label: Option<&'a str>) {
        if self.votes == 0 {
            self.first = label;
        }
        self.is_unanimous = self.votes == 0 || (self.is_unanimous && label == self.first);
        self.votes += 1;
    }
}

/// All ids are the gold's.
struct RelationVotes<'a> {
    links: BTreeMap<LinkKey<'a>, VotedLink>,
    members: BTreeMap<Membership, usize>,
    labels: IdVec<EntityId, LabelVotes<'a>>,
}

impl<'a> RelationVotes<'a> {
    /// A link counts only if the gold has both its ends.
    fn count_links(&mut self, document: &'a Document, mentions: &MentionMap, entities: &EntityMap) {
        for link in document.links() {
            let target = match link.target {
                LinkTarget::Mention(target) => mentions[target].map(LinkTarget::Mention),
                LinkTarget::Entity(target) => entities[target].map(LinkTarget::Entity),
            };
            let (Some(source), Some(target)) = (mentions[link.source], target) else { continue };
            let key = LinkKey { source, target: target.into(), label: &link.label };
            let voted = self
                .links
                .entry(key)
                .or_insert_with(|| VotedLink { link: Link { source, target, ..link.clone() }, votes: 0 });
            voted.votes += 1;
        }
    }

    fn count_members_and_labels(&mut self, document: &'a Document, entities: &EntityMap) {
        for (entity, &in_gold) in document.entities().iter().zip(entities) {
            let Some(in_gold) = in_gold else { continue };
            self.labels[in_gold].count(entity.label.as_deref());
            for member in entity.members.iter().filter_map(|&member| entities[member]) {
                if member != in_gold {
                    *self.members.entry(Membership { plural: in_gold, member }).or_default() += 1;
                }
            }
        }
    }
}

fn add_links(draft: &mut Draft, gold: &GoldDraft, links: BTreeMap<LinkKey, VotedLink>) {
    for VotedLink { link, votes } in links.into_values() {
        if is_at_least_half_of_voters(votes, gold, draft.mentions[link.source].extent.span(), Omissions::has_linked) {
            draft.links.push(link);
        }
    }
}

/// The voters are those who were still linking at the plural's first mention.
fn add_members(draft: &mut Draft, gold: &GoldDraft, members: BTreeMap<Membership, usize>) {
    let mut first_spans: IdVec<EntityId, Option<Span>> = IdVec::filled(None, draft.entities.len());
    for mention in &draft.mentions {
        first_spans[mention.entity].get_or_insert(mention.extent.span());
    }
    for (Membership { plural, member }, votes) in members {
        let span = first_spans[plural].expect("an entity gets votes only through its mentions");
        if is_at_least_half_of_voters(votes, gold, span, Omissions::has_linked) {
            draft.entities[plural].members.push(member);
        }
    }
}

/// An entity keeps a label that all annotators gave it, unless an earlier entity has that label.
fn add_labels(draft: &mut Draft, labels: &IdVec<EntityId, LabelVotes>, side_count: usize) {
    let mut taken = HashSet::default();
    for (entity, label_votes) in draft.entities.iter_mut().zip(labels) {
        // Where a person has merged a lone annotator's entities, the first label stays.
        let is_agreed = label_votes.votes >= side_count && (side_count == 1 || label_votes.is_unanimous);
        if let Some(label) = label_votes.first
            && is_agreed
            && taken.insert(label)
        {
            entity.label = Some(label.into());
        }
    }
}
