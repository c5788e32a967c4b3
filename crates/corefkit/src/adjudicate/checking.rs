//! Checks that each answer holds in the finished gold: it has what was chosen, and nothing that was rejected.
//!
//! An annotator's revision, or another decision, may have made that false. The item is then open again.

use super::anchor::Anchor;
use super::decisions::{Action, Decision};
use super::gold::{GoldDraft, GoldMentionId};
use super::gold_entities::GoldEntities;
use super::ledger::{Breach, DecisionId, Ledger, Topic};

pub(super) fn check_answers(gold: &GoldDraft, entities: &GoldEntities, ledger: &mut Ledger) {
    for id in ledger.decisions.ids() {
        let decision = &ledger.decisions[id];
        let Some(topic) = Topic::answered_by(decision) else { continue };
        if decision.action == Action::Remark || ledger.found[id].is_empty() {
            continue;
        }
        let check = Check { gold, entities, ledger, decision };
        let mentions = check.still_decided(id, &topic);
        if mentions.is_empty() {
            // The person has decided all of it anew.
            ledger.breaches[id] = None;
        } else if ledger.breaches[id].is_none() {
            ledger.breaches[id] = check.run(&topic, &mentions).err();
        }
    }
}

struct Check<'a> {
    gold: &'a GoldDraft<'a>,
    entities: &'a GoldEntities,
    ledger: &'a Ledger,
    decision: &'a Decision,
}

impl Check<'_> {
    /// The mentions on which this decision has the last word.
    fn still_decided(&self, id: DecisionId, topic: &Topic) -> Vec<GoldMentionId> {
        let mut mentions = self.ledger.found[id].clone();
        mentions.retain(|&mention| self.ledger.decider(mention, topic) == Some(id));
        mentions
    }

    fn run(&self, topic: &Topic, mentions: &[GoldMentionId]) -> Result<(), Breach> {
        if *topic == Topic::Existence {
            return Ok(());
        }
        let Some(&mention) = mentions.iter().find(|&&mention| self.gold.mentions[mention].is_in_gold()) else {
            return self.check_present(mentions[0]);
        };
        match topic {
            Topic::Span => self.check_boundaries(),
            Topic::Entity => self.check_entity(mention, mentions),
            _ => {
                let targets = self.decision.links.iter().map(|link| &link.target).chain(&self.decision.members);
                let mut targets = targets.filter_map(|anchor| self.gold.mention_named(anchor));
                targets.try_for_each(|target| self.check_present(target))
            }
        }
    }

    /// If the person has removed a mention, what they said of it before does not matter any more.
    fn check_present(&self, mention: GoldMentionId) -> Result<(), Breach> {
        if self.gold.mentions[mention].is_in_gold() || self.ledger.decider(mention, &Topic::Existence).is_some() {
            return Ok(());
        }
        Err(format!("“{}” is no longer a mention of the gold", self.gold.words(mention)).into())
    }

    fn check_boundaries(&self) -> Result<(), Breach> {
        self.check_rejected("the gold has", "as a mention too", |anchor, other| {
            let rival = &self.gold.mentions[other];
            rival.is_kept
                && rival.extent.as_ref() == Some(anchor.extent())
                && self.ledger.decider(other, &Topic::Existence).is_none()
        })
    }

    /// `mention` is one of `mentions` that the gold has.
    fn check_entity(&self, mention: GoldMentionId, mentions: &[GoldMentionId]) -> Result<(), Breach> {
        let gold = self.gold;
        let target = self.decision.target.as_ref().and_then(|anchor| gold.mention_named(anchor));
        let target = target.filter(|_| self.decision.action == Action::Same);
        let leader = target.unwrap_or(mention);
        let mut kept = mentions.iter().filter(|&&other| gold.mentions[other].is_kept);
        if let Some(&parted) = kept.find(|&&other| !gold.are_together(other, leader)) {
            let reason = format!("a later decision has parted “{}” from “{}”", gold.words(parted), gold.words(leader));
            return Err(reason.into());
        }
        let place = format!("in one entity with “{}”", gold.words(mention));
        let outcome = self.check_rejected("the gold now has", &place, |_, other| gold.are_together(other, mention));
        // An antecedent that is gone does no harm as long as others of its entity are left, and none was rejected.
        if let Some(target) = target
            && !gold.mentions[target].is_in_gold()
            && (outcome.is_err() || self.entities.companion(gold, mention, mentions).is_none())
        {
            self.check_present(target)?;
        }
        outcome
    }

    /// The reason is made of `before`, the rejected words, and `after`.
    fn check_rejected(
        &self,
        before: &str,
        after: &str,
        is_admitted: impl Fn(&Anchor, GoldMentionId) -> bool,
    ) -> Result<(), Breach> {
        let mut admitted = Vec::new();
        for (place, anchor) in self.decision.rejected.iter().enumerate() {
            if self.gold.mention_named(anchor).is_some_and(|other| is_admitted(anchor, other)) {
                admitted.push(place);
            }
        }
        let Some(&first) = admitted.first() else { return Ok(()) };
        let words = self.decision.rejected[first].words();
        Err(Breach { reason: format!("{before} “{words}” {after}, which was rejected"), admitted })
    }
}
