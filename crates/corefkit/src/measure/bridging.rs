//! Bridging, as in the Universal Anaphora scorer: one anchor for each anaphor, and exact spans.
//!
//! Recognition needs the anaphor. The markable level needs the same anchor too, and the entity level,
//! which is the headline, any anchor in the same key entity.

use std::cell::LazyCell;

use foldhash::HashMap;

use super::definition::{Definition, MeasureInput};
use super::ratio::{Hits, RATIO_WIDTH, with_parts};
use super::score::Score;
use crate::Result;
use crate::align::Side;
use crate::model::{EntityId, Extent, LinkKind, LinkTarget, MentionId};
use crate::settings::ZeroDivision;

/// The tally is a ratio for the entity level, one for recognition and one for the markable level.
pub(super) const BRIDGING: Definition =
    Definition { title: "Bridging", width: 3 * RATIO_WIDTH, takes_plurals: false, is_of_table: false, tally, formula };

fn tally(input: &MeasureInput) -> Result<Vec<f64>> {
    let mut recognised = Hits::default();
    let mut same_anchor = 0;
    let mut same_entity = 0;
    for alignment in input.documents {
        let key_anchors = anchors(&alignment.key);
        let response_anchors = anchors(&alignment.response);
        recognised.wanted += key_anchors.len();
        recognised.given += response_anchors.len();
        if key_anchors.is_empty() {
            continue;
        }
        let entities = referring_entities(&alignment.key);
        for (anaphor, key_anchor) in &key_anchors {
            let Some(response_anchor) = response_anchors.get(anaphor) else { continue };
            recognised.right += 1;
            if key_anchor == response_anchor {
                same_anchor += 1;
                same_entity += 1;
            } else if entities.get(key_anchor).is_some_and(|entity| entities.get(response_anchor) == Some(entity)) {
                same_entity += 1;
            }
        }
    }
    let entity_level = Hits { right: same_entity, ..recognised };
    let markable_level = Hits { right: same_anchor, ..recognised };
    Ok([entity_level.tally(), recognised.tally(), markable_level.tally()].concat())
}

fn formula(tally: &[f64], undefined: ZeroDivision) -> Score {
    with_parts(tally, ["recognition", "markable"], undefined)
}

/// Each anaphor's anchor. Of several links from one anaphor, the last wins.
fn anchors<'a>(side: &'a Side) -> HashMap<&'a Extent, &'a Extent> {
    let chains = LazyCell::new(|| side.document().chains());
    let mut anchors = HashMap::default();
    for link in side.document().links().iter().filter(|link| link.kind == LinkKind::Bridging) {
        let anchor = match link.target {
            LinkTarget::Mention(anchor) => Some(anchor),
            LinkTarget::Entity(entity) => last_before_or_first(&chains[entity], link.source),
        };
        if let Some(anchor) = anchor {
            anchors.insert(side.extent(link.source), side.extent(anchor));
        }
    }
    anchors
}

fn last_before_or_first(chain: &[MentionId], anaphor: MentionId) -> Option<MentionId> {
    let earlier = chain.partition_point(|&mention| mention < anaphor);
    chain.get(earlier.saturating_sub(1)).copied()
}

/// The entity of each referring mention.
fn referring_entities<'a>(side: &'a Side) -> HashMap<&'a Extent, EntityId> {
    let mut entities = HashMap::default();
    for id in side.mentions() {
        let mention = side.document().mention(id);
        if !mention.detail().non_referring {
            entities.insert(side.extent(id), mention.entity);
        }
    }
    entities
}
