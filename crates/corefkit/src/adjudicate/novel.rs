//! Joins in the gold that no annotator made.

use foldhash::HashMap;

use super::gold::{GoldDraft, GoldEntityId};
use super::gold_entities::GoldEntities;
use super::result::Novel;
use crate::disputes::{Block, BlockId};

/// Each block that the gold joins to its entity's largest, although all who have both keep them apart.
///
/// That can follow from other links: one annotator has A with B, and another B with C.
pub(super) fn novel_joins(gold: &GoldDraft, entities: &GoldEntities) -> Vec<Novel> {
    let blocks = &gold.disputes.blocks;
    let mut novel = Vec::new();
    if gold.disputes.annotations().sides.len() < 2 {
        return novel;
    }
    let mut largest_blocks = HashMap::<GoldEntityId, BlockId>::default();
    for (id, block) in blocks.with_ids().filter(|&(id, _)| entities.has(gold, id)) {
        let mention = entities.representatives[id].into();
        let largest = *largest_blocks.entry(gold.mention_of(entities.representatives[id]).entity).or_insert(id);
        if is_kept_apart_by_all(block, &blocks[largest]) {
            novel.push(Novel {
                document: gold.disputes.annotations().document_name(),
                mention: gold.quote(mention),
                mentions: block.candidates.iter().filter(|&&candidate| gold.mention_of(candidate).is_kept).count(),
                joined_to: gold.quote(entities.representatives[largest].into()),
            });
        }
    }
    novel
}

fn is_kept_apart_by_all(block: &Block, other: &Block) -> bool {
    let mut with_both = block.entities().filter(|&(side, _)| other.entity_by_side[side].is_some()).peekable();
    with_both.peek().is_some() && with_both.all(|(side, entity)| !other.is_in(side, entity))
}
