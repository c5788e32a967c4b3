//! A key and a response to one document, with the mentions that are scored and how they match.

use super::linking::Linking;
use super::matching::match_mentions;
use super::partition::Partition;
use super::readings::most_favourable;
use super::scored::ScoredMentions;
use super::side::Side;
use crate::model::{EntityId, MentionId};
use crate::settings::{Mentions, Readings, Settings, Singletons};
use crate::{Both, IdVec, Monitor, Party, Result};

/// A key and a response to one document, with their mentions matched.
pub struct Alignment<'a> {
    /// The key.
    pub key: Side<'a>,
    /// The response.
    pub response: Side<'a>,
    /// The mentions that are scored, and which of them match.
    pub linking: Linking,
    /// The number of mentions of both sides that could have matched, before any were dropped for not matching.
    pub(crate) considered: usize,
    /// The key mentions whose match was a tie, where the settings ask to know.
    pub(crate) tied: Vec<MentionId>,
    /// The key zeros that changed places.
    pub(crate) moved: Vec<MentionId>,
}

impl<'a> Alignment<'a> {
    /// Drops singletons if `settings` ask for that, and matches the other mentions.
    pub fn new(key: &Side<'a>, response: &Side<'a>, settings: &Settings, monitor: &dyn Monitor) -> Result<Self> {
        let sides = Both { key, response };
        match settings.singletons {
            Singletons::Keep => Self::of_entities(sides, |_, _| true, settings, monitor),
            Singletons::Drop => {
                let sizes = sides.map(entity_sizes);
                Self::of_entities(sides, |party, entity| sizes[party][entity] > 1, settings, monitor)
            }
        }
    }

    /// Matches the mentions of the entities for which `is_scored` holds.
    pub(super) fn of_entities(
        sides: Both<&Side<'a>>,
        is_scored: impl Fn(Party, EntityId) -> bool,
        settings: &Settings,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let partitions = Both::from_fn(|party| partition(sides[party], |entity| is_scored(party, entity)));
        let scored =
            Both::from_fn(|party| ScoredMentions { side: sides[party], mentions: &partitions[party].mentions });
        let matches = match_mentions(scored, settings, monitor)?;
        let tied = matches.tied.iter().map(|&mention| partitions.key.mentions[mention]).collect();
        let moved = matches.moved.iter().map(|&mention| partitions.key.mentions[mention]).collect();

        let mut linking = Linking { key: partitions.key, response: partitions.response, pairs: matches.pairs };
        if settings.readings == Readings::Any {
            linking.key = most_favourable(&linking, sides.key.document(), |entity| is_scored(Party::Key, entity));
        }
        let considered = linking.key.mentions.len() + linking.response.mentions.len();
        if settings.mentions == Mentions::Shared {
            linking = linking.shared();
        }
        Ok(Self { key: sides.key.clone(), response: sides.response.clone(), linking, considered, tied, moved })
    }

    /// This alignment without the mentions that only one side has.
    pub fn shared(&self) -> Self {
        Self {
            key: self.key.clone(),
            response: self.response.clone(),
            linking: self.linking.shared(),
            considered: self.considered,
            tied: Vec::new(),
            moved: Vec::new(),
        }
    }

    /// The key and the response.
    #[inline]
    pub fn sides(&self) -> Both<&Side<'a>> {
        Both { key: &self.key, response: &self.response }
    }

    /// The scored mentions of the key and of the response.
    #[inline]
    pub fn scored(&self) -> Both<ScoredMentions<'_>> {
        Both {
            key: ScoredMentions { side: &self.key, mentions: &self.linking.key.mentions },
            response: ScoredMentions { side: &self.response, mentions: &self.linking.response.mentions },
        }
    }
}

fn entity_sizes(side: &Side) -> IdVec<EntityId, u32> {
    let document = side.document();
    let mut sizes = IdVec::filled(0, document.entities().len());
    for mention in side.mentions() {
        sizes[document.mention(mention).entity] += 1;
    }
    sizes
}

/// The referring mentions of the entities for which `is_scored` holds.
fn partition(side: &Side, is_scored: impl Fn(EntityId) -> bool) -> Partition {
    let document = side.document();
    let scored = side.mentions().filter_map(|id| {
        let mention = document.mention(id);
        (is_scored(mention.entity) && !mention.detail().non_referring).then_some((id, mention.entity))
    });
    if !side.is_moved() {
        return Partition::new(scored, document.entities().len());
    }
    // Aligning keeps the order, except among mentions that lost words.
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by_key(|&(id, _)| side.extent(id));
    Partition::new(scored.into_iter(), document.entities().len())
}
