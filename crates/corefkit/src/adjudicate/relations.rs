//! Gives the gold's document what it has beyond identity: links, split antecedents, and the entities' names and labels.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::details::{DetailVotes, GoldLink, SideInGold};
use super::gold::{GoldDraft, GoldMentionId};
use crate::IdVec;
use crate::disputes::SideId;
use crate::model::{Draft, EntityId, Link, LinkTarget, MentionId};

/// A document that has the gold's mentions so far.
pub(super) struct Relations<'a> {
    pub gold: &'a GoldDraft<'a>,
    pub output: &'a mut Draft,
    /// The mention of the output that each of the gold's became.
    pub mention_ids: &'a IdVec<GoldMentionId, Option<MentionId>>,
}

impl Relations<'_> {
    /// What a person decided replaces what won the vote.
    pub fn add(&mut self, votes: &DetailVotes, in_gold: &IdVec<SideId, SideInGold>) {
        let decided = &self.gold.decided;
        let voted = votes.links.iter().map(|(&source, opinions)| (source, &opinions[0].value));
        let links: BTreeMap<_, _> = voted.chain(decided.links.iter().map(|(source, links)| (*source, links))).collect();
        for (source, links) in links {
            self.add_links(source, links);
        }
        for (&plural, opinions) in &votes.members {
            self.set_members(plural, &opinions[0].value);
        }
        for (plural, members) in &decided.members {
            self.set_members(*plural, members);
        }
        self.add_names_and_labels(in_gold);
        for (mention, name) in &decided.names {
            if let Some(entity) = self.entity_of(*mention) {
                self.output.entities[entity].name = name.as_deref().map(Box::from);
            }
        }
    }

    fn entity_of(&self, mention: GoldMentionId) -> Option<EntityId> {
        Some(self.output.mentions[self.mention_ids[mention]?].entity)
    }

    /// A link goes with either of its ends.
    fn add_links(&mut self, source: GoldMentionId, links: &[GoldLink]) {
        let Some(source) = self.mention_ids[source] else { return };
        let mut placed: Vec<(&GoldLink, MentionId)> =
            links.iter().filter_map(|link| Some((link, self.mention_ids[link.target]?))).collect();
        placed.sort_by_key(|&(link, target)| (link.is_to_entity, target, &link.label));
        let first = self.output.links.len();
        for (link, target) in placed {
            let entity = self.output.mentions[target].entity;
            let target = if link.is_to_entity { LinkTarget::Entity(entity) } else { LinkTarget::Mention(target) };
            let link = Link { kind: link.kind, label: link.label.clone(), source, target };
            if !self.output.links[first..].contains(&link) {
                self.output.links.push(link);
            }
        }
    }

    fn set_members(&mut self, plural: GoldMentionId, members: &[GoldMentionId]) {
        let Some(plural) = self.entity_of(plural) else { return };
        let mut members: Vec<EntityId> = members.iter().filter_map(|&member| self.entity_of(member)).collect();
        members.retain(|&member| member != plural);
        members.sort_unstable();
        members.dedup();
        self.output.entities[plural].members = members;
    }

    /// An entity takes the name that the first annotator who named it gave it. It keeps a label that all gave it, unless
    /// an earlier entity has that label.
    fn add_names_and_labels(&mut self, in_gold: &IdVec<SideId, SideInGold>) {
        let sides = &self.gold.disputes.annotations().sides;
        let mut labels = IdVec::filled(LabelVotes::default(), self.output.entities.len());
        for (side, in_gold) in sides.iter().zip(in_gold) {
            for (annotated, first_mention) in side.document().entities().iter().zip(&in_gold.entities) {
                let Some(id) = first_mention.and_then(|mention| self.entity_of(mention)) else { continue };
                labels[id].count(annotated.label.as_deref());
                let entity = &mut self.output.entities[id];
                if entity.name.is_none() {
                    entity.name = annotated.name.clone();
                }
            }
        }
        let mut taken = HashSet::default();
        for (entity, votes) in self.output.entities.iter_mut().zip(&labels) {
            // Where a person has merged a lone annotator's entities, the first label stays.
            let is_agreed = votes.count >= sides.len() && (sides.len() == 1 || votes.is_unanimous);
            if let Some(label) = votes.first
                && is_agreed
                && taken.insert(label)
            {
                entity.label = Some(label.into());
            }
        }
    }
}

/// The labels of the annotators' entities that became one entity of the gold.
#[derive(Clone, Copy, Default)]
struct LabelVotes<'a> {
    /// The first such entity's, if it has one.
    first: Option<&'a str>,
    count: usize,
    is_unanimous: bool,
}

impl<'a> LabelVotes<'a> {
    fn count(&mut self, label: Option<&'a str>) {
        if self.count == 0 {
            self.first = label;
        }
        self.is_unanimous = self.count == 0 || (self.is_unanimous && label == self.first);
        self.count += 1;
    }
}
