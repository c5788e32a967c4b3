//! The mentions of two sides in one list, each with the earlier mention that each side links it to.
//!
//! These are Popescu-Belis's referring acts, and the links of Versley's maximally consensual spanning tree. A link
//! counts as agreed if *any* earlier mention is in the mention's entity on both sides. With the key {a b c} and the
//! response {a c} {b}, the link of c is agreed through a, although its nearest antecedent in the key is b.

use foldhash::HashMap;

use super::alignment::Alignment;
use super::partition::{ScoredEntityId, ScoredMentionId};
use super::traits::Traits;
use crate::grammar::{MentionType, Profile};
use crate::id::id_type;
use crate::model::Extent;
use crate::{Both, IdVec, Party};

id_type! {
    /// The place of a mention in [`ComparedMentions`].
    pub struct ComparedMentionId;
}

/// The scored mentions of both sides in text order. Two that match are one.
pub type ComparedMentions = IdVec<ComparedMentionId, ComparedMention>;

/// How the two sides link a mention to what comes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkClass {
    /// Neither has an earlier mention in its entity.
    NoLink,
    /// An earlier mention is in its entity on both sides.
    Same,
    /// Only the key has an earlier mention: an r-error.
    OnlyKey,
    /// Only the response has one: a p-error.
    OnlyResponse,
    /// Both have, but none in common: both errors at once.
    Different,
}

/// A mention that one side has, or both.
#[derive(Clone, Copy, Debug)]
pub struct ComparedMention {
    /// What it is on each side that has it.
    pub scored: Both<Option<ScoredMentionId>>,
    /// Its entity on each side that has it.
    pub entities: Both<Option<ScoredEntityId>>,
    /// The nearest earlier mention in its entity on each side.
    pub antecedents: Both<Option<ComparedMentionId>>,
    /// The nearest earlier mention that is in its entity on both sides.
    pub shared_antecedent: Option<ComparedMentionId>,
    /// What either side knows of it.
    pub profile: Profile,
    /// Whether an earlier mention of its entity, on either side, is a name.
    pub follows_name: bool,
}

impl ComparedMention {
    /// Whether both sides have it.
    pub fn is_matched(&self) -> bool {
        self.scored.complete().is_some()
    }

    /// Whether `party` links it, and the other side does not agree. That is an r-error for the key, and a p-error for
    /// the response.
    pub fn has_unshared_link(&self, party: Party) -> bool {
        self.antecedents[party].is_some() && self.shared_antecedent.is_none()
    }

    /// Whether it is an r-error or a p-error.
    pub fn is_linked_differently(&self) -> bool {
        self.has_unshared_link(Party::Key) || self.has_unshared_link(Party::Response)
    }

    /// How it is linked.
    pub fn class(&self) -> LinkClass {
        if self.shared_antecedent.is_some() {
            return LinkClass::Same;
        }
        match self.antecedents {
            Both { key: None, response: None } => LinkClass::NoLink,
            Both { key: Some(_), response: None } => LinkClass::OnlyKey,
            Both { key: None, response: Some(_) } => LinkClass::OnlyResponse,
            Both { key: Some(_), response: Some(_) } => LinkClass::Different,
        }
    }
}

/// What has been seen of one entity so far.
#[derive(Clone, Copy, Default)]
struct History {
    latest: Option<ComparedMentionId>,
    has_name: bool,
}

impl Alignment<'_> {
    /// The scored mentions of both sides, each with its antecedents.
    pub fn compared_mentions(&self) -> ComparedMentions {
        let partitions = Both { key: &self.linking.key, response: &self.linking.response };
        let mut histories = partitions.map(|partition| partition.sizes.map(|_| History::default()));
        let mut latest_in_cell = HashMap::with_capacity_and_hasher(2 * histories.key.len(), Default::default());
        let merged = self.merged_in_text_order();
        let mut mentions = ComparedMentions::with_capacity(merged.len());
        for scored in merged {
            let id = mentions.next_id();
            let entities = Both::from_fn(|party| scored[party].map(|mention| partitions[party].entities[mention]));
            let profile = self.merged_profile(scored);
            let mut antecedents = Both::default();
            let mut follows_name = false;
            for party in Party::BOTH {
                if let Some(entity) = entities[party] {
                    let history = &mut histories[party][entity];
                    antecedents[party] = history.latest.replace(id);
                    follows_name |= history.has_name;
                    history.has_name |= profile.kind == MentionType::Name;
                }
            }
            let shared_antecedent = entities.complete().and_then(|cell| latest_in_cell.insert(cell, id));
            mentions.push(ComparedMention { scored, entities, antecedents, shared_antecedent, profile, follows_name });
        }
        mentions
    }

    /// A matched pair stands where its key mention does.
    fn merged_in_text_order(&self) -> Vec<Both<Option<ScoredMentionId>>> {
        let Both { key, response } = self.scored();
        let mut is_matched = response.mentions.map(|_| false);
        for pair in &self.linking.pairs {
            is_matched[pair.response] = true;
        }
        let mut unmatched = response.ids().filter(|&mention| !is_matched[mention]).peekable();
        let mut merged = Vec::with_capacity(key.mentions.len() + response.mentions.len() - self.linking.pairs.len());
        for (mention, &partner) in self.linking.partners_of_key().with_ids() {
            while let Some(earlier) = unmatched.next_if(|&next| response.extent(next) < key.extent(mention)) {
                merged.push(Both { key: None, response: Some(earlier) });
            }
            merged.push(Both { key: Some(mention), response: partner });
        }
        for later in unmatched {
            merged.push(Both { key: None, response: Some(later) });
        }
        merged
    }

    fn merged_profile(&self, scored: Both<Option<ScoredMentionId>>) -> Profile {
        self.traits_of(scored).fold(Profile::default(), |known, traits| known.merge(traits.profile))
    }

    /// A mention's traits on each side that has it, the key's first.
    pub(crate) fn traits_of(&self, mention: Both<Option<ScoredMentionId>>) -> impl Iterator<Item = Traits> {
        let scored = self.scored();
        Party::BOTH.into_iter().filter_map(move |party| mention[party].map(|id| scored[party].traits(id)))
    }

    /// A mention's nodes in the shared coordinates: the key's, if it has the mention.
    pub fn extent_of(&self, mention: &ComparedMention) -> &Extent {
        match mention.scored.key {
            Some(id) => self.scored().key.extent(id),
            None => self.scored().response.extent(mention.scored.response.expect("one side has the mention")),
        }
    }

    /// Whether each side has the mention in an entity of two or more.
    pub fn is_linked(&self, mention: &ComparedMention) -> Both<bool> {
        Both::from_fn(|party| {
            mention.entities[party].is_some_and(|entity| self.linking.partition(party).sizes[entity] > 1)
        })
    }
}
