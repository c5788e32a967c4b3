//! A key and a response to one document, with the mentions that are scored.

use super::matching::{Matching, ScoredMentions};
use super::{Linking, Partition, Side};
use crate::model::{EntityId, MentionId};
use crate::settings::{Mentions, Readings, Settings};
use crate::{Monitor, Result};

/// A key and a response to one document, with their mentions matched.
pub struct Alignment<'a> {
    /// The key.
    pub key: &'a Side<'a>,
    /// The response.
    pub response: &'a Side<'a>,
    /// The mentions that are scored, and which of them match.
    pub linking: Linking,
    /// The mentions of both sides that were offered for matching.
    pub(crate) considered: usize,
    /// The key mentions whose match was a tie, where the settings ask to know.
    pub(crate) tied: Vec<MentionId>,
    /// The key zeros that changed places.
    pub(crate) moved: Vec<MentionId>,
}

impl<'a> Alignment<'a> {
    /// Drops singletons if `settings` ask for that, and matches the other mentions.
    pub fn new(key: &'a Side<'a>, response: &'a Side<'a>, settings: &Settings, monitor: &dyn Monitor) -> Result<Self> {
        let least = settings.singletons.least_size();
        let [key_sizes, response_sizes] = [key, response].map(|side| {
            let mut sizes = vec![0; if least > 1 { side.document().entities().len() } else { 0 }];
            if least > 1 {
                side.mentions().for_each(|mention| sizes[side.document().mention(mention).entity as usize] += 1);
            }
            sizes
        });
        let counts =
            |side: usize, entity: EntityId| least <= 1 || [&key_sizes, &response_sizes][side][entity as usize] >= least;
        Self::of_entities(key, response, settings, monitor, counts)
    }

    /// Matches the mentions of the entities that count, in the key (0) and the response (1).
    pub(crate) fn of_entities(
        key: &'a Side<'a>,
        response: &'a Side<'a>,
        settings: &Settings,
        monitor: &dyn Monitor,
        counts: impl Fn(usize, EntityId) -> bool,
    ) -> Result<Self> {
        let mut linking = Linking {
            key: partition(key, |entity| counts(0, entity)),
            response: partition(response, |entity| counts(1, entity)),
            pairs: Vec::new(),
        };
        let offered = |side, partition| ScoredMentions { side, mentions: partition };
        let Matching { pairs, tied, moved, .. } = Matching::of(
            offered(key, &linking.key.mentions[..]),
            offered(response, &linking.response.mentions[..]),
            settings,
            monitor,
        )?;
        let [tied, moved] =
            [tied, moved].map(|positions| positions.into_iter().map(|at| linking.key.mentions[at as usize]).collect());
        linking.pairs = pairs;
        if settings.readings == Readings::Any {
            linking.key = super::readings::most_favourable(&linking, key.document(), |entity| counts(0, entity));
        }
        let considered = linking.key.mentions.len() + linking.response.mentions.len();
        if settings.mentions == Mentions::Shared {
            linking = linking.shared();
        }
        Ok(Self { key, response, linking, considered, tied, moved })
    }

    /// The same without the mentions that only one side has.
    pub fn shared(&self) -> Self {
        Self { linking: self.linking.shared(), tied: Vec::new(), moved: Vec::new(), ..*self }
    }

    /// The scored mentions of the key and of the response.
    pub(crate) fn offered(&self) -> [ScoredMentions<'_>; 2] {
        let Linking { key, response, .. } = &self.linking;
        [
            ScoredMentions { side: self.key, mentions: &key.mentions },
            ScoredMentions { side: self.response, mentions: &response.mentions },
        ]
    }
}

fn partition(side: &Side, counts: impl Fn(EntityId) -> bool) -> Partition {
    let document = side.document();
    let scored = side.mentions().filter_map(|id| {
        let mention = document.mention(id);
        (counts(mention.entity) && !mention.detail().non_referring).then_some((id, mention.entity))
    });
    if !side.is_moved() {
        return Partition::new(scored, document.entities().len());
    }
    // Aligning keeps the order, except among mentions that lost words.
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by_key(|&(id, _)| side.extent(id));
    Partition::new(scored.into_iter(), document.entities().len())
}
