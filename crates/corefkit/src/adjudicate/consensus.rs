//! What the gold has before any person decides: the votes, the guidelines' verdicts, and the marked ambiguities.

use foldhash::HashMap;

use super::gold::{Alternative, GoldDraft, GoldEntityId, GoldMentionId};
use crate::disputes::{BlockId, Claim, Dispute, Outcome, SideId, Verdict};
use crate::model::{EntityId, Mention};
use crate::{Id, IdVec};

/// Whether something is a mention, and its span, go by vote. The preferred reading wins a tie.
pub(super) fn vote_on_mention(gold: &mut GoldDraft, dispute: &Dispute, verdict: &Verdict) {
    let commonest = &dispute.readings[Dispute::COMMONEST];
    let preferred = &dispute.readings[verdict.reading];
    let winner = if preferred.votes() == commonest.votes() { preferred } else { commonest };
    match winner.claim {
        Claim::Unmarked => gold.mention_of_mut(dispute.candidate).is_kept = false,
        Claim::Span(unit) => {
            if let Some(extent) = gold.text.place(gold.disputes.units.extent(unit)) {
                gold.mention_of_mut(dispute.candidate).extent = Some(extent);
            }
        }
        Claim::Marked | Claim::With(_) | Claim::Apart => {}
    }
}

/// Puts each block's mentions in its entity.
pub(super) fn set_entities(gold: &mut GoldDraft, entities: &IdVec<BlockId, GoldEntityId>) {
    for (block, &entity) in gold.disputes.blocks.iter().zip(entities) {
        debug_assert!(entity.index() < gold.entity_count(), "there are no more blocks than candidates");
        for &candidate in &block.candidates {
            gold.mention_of_mut(candidate).entity = entity;
        }
    }
}

/// Gives a block the reading that a rule decided on. If all antecedents are justified, it must be with one of them.
///
/// As with a person's answer, the mentions that depend on the block go along.
pub(super) fn follow_verdict(gold: &mut GoldDraft, dispute: &Dispute, verdict: &Verdict) {
    let Some(block) = dispute.block else { return };
    let claim = match verdict.outcome {
        Outcome::Decided => dispute.readings[verdict.reading].claim,
        Outcome::Justified if !is_with_an_antecedent(gold, block, dispute) => {
            Claim::With(dispute.antecedents().next().expect("of two readings, one has an antecedent").block)
        }
        _ => return,
    };
    let target = match claim {
        Claim::With(antecedent) => Some(gold.representative(antecedent).into()),
        _ if is_with_an_antecedent(gold, block, dispute) => None,
        _ => return,
    };
    let candidates = &gold.disputes.blocks[block].candidates;
    let mentions: Vec<GoldMentionId> = candidates.iter().map(|&candidate| candidate.into()).collect();
    gold.move_to(&gold.with_dependants(&mentions, &[]), target);
}

fn is_with_an_antecedent(gold: &GoldDraft, block: BlockId, dispute: &Dispute) -> bool {
    // So far, no block has been divided.
    let first_of = |block: BlockId| gold.disputes.blocks[block].first_candidate().into();
    dispute.antecedents().any(|antecedent| gold.are_together(first_of(block), first_of(antecedent.block)))
}

/// Notes because of which mention each block is in its entity, so that an answer can move it along with that mention.
///
/// It is the first of the block's antecedents that the gold has it with, or else the entity's leading block. So all of
/// an entity hangs on its leading block, and an answer that confirms the gold's reading changes nothing.
pub(super) fn find_dependences(gold: &mut GoldDraft) {
    let disputes = gold.disputes;
    let entities = disputes.blocks.map(|block| gold.mention_of(block.first_candidate()).entity);
    let mut leading_blocks: IdVec<GoldEntityId, Option<BlockId>> = IdVec::filled(None, gold.entity_count());
    for (id, block) in disputes.blocks.with_ids() {
        let entity = entities[id];
        let leading_block = *leading_blocks[entity].get_or_insert(id);
        let antecedent = match disputes.antecedents[id].iter().find(|&&antecedent| entities[antecedent] == entity) {
            Some(&antecedent) => Some(antecedent),
            None => (leading_block != id).then_some(leading_block),
        };
        let depends_on = antecedent.map(|antecedent| disputes.blocks[antecedent].first_candidate().into());
        for &candidate in &block.candidates {
            gold.set_dependence(candidate.into(), depends_on);
        }
    }
}

/// Keeps every alternative reading that an annotator marked.
pub(super) fn keep_marked_alternatives(gold: &mut GoldDraft) {
    for (id, side) in gold.disputes.annotations().sides.with_ids() {
        if side.document().mentions().iter().any(Mention::is_ambiguous) {
            keep_alternatives_of_side(gold, id);
        }
    }
}

fn keep_alternatives_of_side(gold: &mut GoldDraft, side: SideId) {
    let disputes = gold.disputes;
    let document = disputes.annotations().sides[side].document();
    let annotated = disputes
        .candidates
        .with_ids()
        .filter_map(|(id, candidate)| Some((id, document.mention(candidate.by_side[side]?.id))));
    // An entity of the side's is known in the gold by its first mention that is kept.
    let mut first_kept = HashMap::<EntityId, GoldMentionId>::default();
    for (candidate, mention) in annotated.clone() {
        if gold.mention_of(candidate).is_kept {
            first_kept.entry(mention.entity).or_insert(candidate.into());
        }
    }
    for (candidate, mention) in annotated {
        for entity in &mention.detail().alternatives {
            let alternative = Alternative::with_or_apart(first_kept.get(entity).copied());
            gold.mention_of_mut(candidate).alternatives.push(alternative);
        }
    }
}
