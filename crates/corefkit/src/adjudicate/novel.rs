//! Entities of the gold that no annotator made.

use super::gold::GoldDraft;
use super::result::Novel;
use crate::disputes::{CandidateId, Disputes, SideId, Wording};
use crate::math::Groups;

/// The entities whose mentions no annotator has in one entity, as far as they have them at all.
pub(super) fn novel_entities(gold: &GoldDraft, wording: &Wording) -> Vec<Novel> {
    let disputes = gold.disputes;
    let annotations = disputes.annotations();
    let mut novel = Vec::new();
    if annotations.sides.len() < 2 {
        return novel;
    }
    let kept = disputes.candidates.ids().filter(|&candidate| gold.mention_of(candidate).is_kept);
    let chains = Groups::new(gold.entity_count(), kept.map(|candidate| (gold.mention_of(candidate).entity, candidate)));
    for chain in chains.iter() {
        let Some(&first) = chain.first() else { continue };
        if !annotations.sides.ids().any(|side| has_made(disputes, side, chain)) {
            novel.push(Novel {
                document: annotations.document_name(),
                mention: wording.quote(first),
                mentions: chain.len(),
            });
        }
    }
    novel
}

/// Whether `side` has two mentions of `chain`, or its only one, and all that it has in one entity.
fn has_made(disputes: &Disputes, side: SideId, chain: &[CandidateId]) -> bool {
    let mut mentions = chain.iter().filter_map(|&candidate| disputes.candidates[candidate].by_side[side]).peekable();
    let Some(first) = mentions.next() else { return false };
    let has_enough = chain.len() == 1 || mentions.peek().is_some();
    has_enough && mentions.all(|mention| mention.entity == first.entity)
}
