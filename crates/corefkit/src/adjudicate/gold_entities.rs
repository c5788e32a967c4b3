//! The entities of a gold in which no mention moves any more.

use foldhash::HashSet;

use super::gold::{GoldDraft, GoldEntityId, GoldMentionId};
use crate::IdVec;
use crate::disputes::{BlockId, CandidateId, Claim, Dispute};
use crate::math::Groups;

pub(super) struct GoldEntities {
    /// The mentions that the gold has of each entity, in the order of their ids.
    chains: Groups<GoldEntityId, GoldMentionId>,
    /// For each block, the candidate that stands for it.
    pub representatives: IdVec<BlockId, CandidateId>,
}

impl GoldEntities {
    pub fn new(gold: &GoldDraft) -> Self {
        let kept = gold.mentions.with_ids().filter(|(_, mention)| mention.is_kept);
        Self {
            chains: Groups::new(gold.entity_count(), kept.map(|(id, mention)| (mention.entity, id))),
            representatives: gold.disputes.blocks.ids().map(|block| gold.representative(block)).collect(),
        }
    }

    /// The mentions that the gold has in the entity of `mention`.
    pub fn chain(&self, gold: &GoldDraft, mention: GoldMentionId) -> &[GoldMentionId] {
        self.chain_of(gold.mentions[mention].entity)
    }

    pub fn chain_of(&self, entity: GoldEntityId) -> &[GoldMentionId] {
        &self.chains[entity]
    }

    /// A mention that the gold has in the entity of `mention`, and that is not among `others`.
    pub fn companion(
        &self,
        gold: &GoldDraft,
        mention: GoldMentionId,
        others: &[GoldMentionId],
    ) -> Option<GoldMentionId> {
        let others: HashSet<&GoldMentionId> = others.iter().collect();
        self.chain(gold, mention).iter().copied().find(|companion| !others.contains(companion))
    }

    /// Whether the gold has any mention of `block`.
    pub fn has(&self, gold: &GoldDraft, block: BlockId) -> bool {
        gold.mention_of(self.representatives[block]).is_kept
    }

    /// The mention that stands for a dispute. If it is about a block, that is the first which the gold has.
    pub fn subject(&self, dispute: &Dispute) -> GoldMentionId {
        dispute.block.map_or(dispute.candidate, |block| self.representatives[block]).into()
    }

    /// All that a dispute is about, without those that a free edit has parted from its subject.
    pub fn mentions_in(&self, gold: &GoldDraft, dispute: &Dispute) -> Vec<GoldMentionId> {
        let subject = self.subject(dispute);
        let mentions = gold.disputes.candidates_in(dispute).iter().map(|&id| GoldMentionId::from(id));
        mentions.filter(|&id| !gold.mentions[id].is_moved_freely || gold.are_together(id, subject)).collect()
    }

    /// The places of the readings of `dispute` that are true of the gold: several, if it has joined rival antecedents.
    pub fn true_readings(&self, gold: &GoldDraft, dispute: &Dispute) -> Vec<usize> {
        let subject = self.subject(dispute);
        let mention = &gold.mentions[subject];
        let mut places = Vec::new();
        for (place, reading) in dispute.readings.iter().enumerate() {
            let is_true = match reading.claim {
                Claim::Marked => mention.is_kept,
                Claim::Unmarked => !mention.is_kept,
                Claim::Span(unit) => gold.text.place(gold.disputes.units.extent(unit)) == mention.extent,
                Claim::With(block) => self.is_with(gold, subject, block),
                Claim::Apart => {
                    dispute.antecedents().all(|antecedent| !self.is_with(gold, subject, antecedent.block))
                        && self.other_antecedent(gold, dispute).is_none()
                }
            };
            if is_true {
                places.push(place);
            }
        }
        places
    }

    fn is_with(&self, gold: &GoldDraft, mention: GoldMentionId, block: BlockId) -> bool {
        self.has(gold, block) && gold.are_together(mention, self.representatives[block].into())
    }

    /// A mention to which the gold links a disputed block, whether or not an annotator's reading names it.
    pub fn other_antecedent(&self, gold: &GoldDraft, dispute: &Dispute) -> Option<GoldMentionId> {
        let subject = self.subject(dispute);
        let block: Vec<GoldMentionId> = gold.disputes.candidates_in(dispute).iter().map(|&id| id.into()).collect();
        let antecedent = gold.linked_to(subject).filter(|other| !block.contains(other));
        if let Some(antecedent) = antecedent
            && gold.mentions[antecedent].is_kept
        {
            return Some(antecedent);
        }
        let is_with_absent_block =
            dispute.antecedents().any(|other| gold.are_together(subject, self.representatives[other.block].into()));
        if antecedent.is_none() && !is_with_absent_block && !gold.is_left_behind(subject) {
            return None;
        }
        // It hangs on a mention that the gold lacks or has elsewhere, as others may too.
        self.companion(gold, subject, &gold.with_dependants(&block, &[]))
    }
}
