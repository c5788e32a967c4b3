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
        if decision.action == Action::Merge && ledger.breaches[id].is_none() {
            ledger.breaches[id] = Check { gold, entities, ledger, decision }.check_merge(id).err();
            continue;
        }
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
        Err(self.absence(mention))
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
        let target = if self.decision.action == Action::Same { self.target() } else { None };
        let leader = target.unwrap_or(mention);
        let mut kept = mentions.iter().filter(|&&other| gold.mentions[other].is_kept);
        if let Some(&parted) = kept.find(|&&other| !gold.are_together(other, leader)) {
            return Err(self.parting(parted, leader));
        }
        let place = format!("in one entity with “{}”", gold.words(mention));
        let outcome = self.check_rejected("the gold now has", &place, |_, other| gold.are_together(other, mention));
        // An antecedent that is gone does no harm as long as others of its entity are left, and none was rejected.
        if let Some(target) = target
            && !gold.mentions[target].is_in_gold()
            && (outcome.is_err() || self.entities.companion(gold, mention, mentions).is_none())
        {
            return Err(self.absence(target));
        }
        outcome?;
        self.check_redrawn(mention)
    }

    /// A mention that was named may have other boundaries now, and so be out of the decision's reach.
    fn check_redrawn(&self, mention: GoldMentionId) -> Result<(), Breach> {
        let gold = self.gold;
        let Decision { mentions, rejected, .. } = self.decision;
        for (anchors, must_be_together) in [(mentions, true), (rejected, false)] {
            for anchor in anchors {
                if let Some(successor) = self.successor(anchor)
                    && gold.are_together(successor, mention) != must_be_together
                    && successor != mention
                {
                    return Err(format!(
                        "the annotators now mark “{}” for “{}”",
                        gold.words(successor),
                        anchor.words()
                    )
                    .into());
                }
            }
        }
        if let Some(first) = rejected.first()
            && rejected.iter().all(|anchor| gold.text.extent_of(anchor).is_none())
        {
            return Err(
                format!("the text has changed, and the rejected “{}” cannot be found in it", first.words()).into()
            );
        }
        Ok(())
    }

    /// If nobody marks the words of `anchor` any more, a mention of the gold that has at least half in common with them.
    fn successor(&self, anchor: &Anchor) -> Option<GoldMentionId> {
        let gold = self.gold;
        let old = gold.text.extent_of(anchor).filter(|extent| gold.mention_at(extent).is_none())?;
        gold.mentions.ids().filter(|&id| gold.mentions[id].is_kept).find(|&id| {
            let new = gold.extent(id);
            4 * old.overlap(new) >= old.size() + new.size()
        })
    }

    /// A merge leaves the items on its mentions open, and an answer to one of those may undo it.
    fn check_merge(&self, id: DecisionId) -> Result<(), Breach> {
        let gold = self.gold;
        let Some(target) = self.target() else {
            return Ok(());
        };
        let is_answered_later = |mention| {
            let decider = self.ledger.decider(mention, &Topic::Entity);
            decider.is_some_and(|later| later > id && self.ledger.decisions[later].settles.is_some())
        };
        for &mention in &self.ledger.found[id] {
            if !gold.are_together(mention, target) && (is_answered_later(mention) || is_answered_later(target)) {
                return Err(self.parting(mention, target));
            }
        }
        Ok(())
    }

    fn target(&self) -> Option<GoldMentionId> {
        self.gold.mention_named(self.decision.target.as_ref()?)
    }

    fn parting(&self, mention: GoldMentionId, other: GoldMentionId) -> Breach {
        format!("a later decision has parted “{}” from “{}”", self.gold.words(mention), self.gold.words(other)).into()
    }

    fn absence(&self, mention: GoldMentionId) -> Breach {
        format!("“{}” is no longer a mention of the gold", self.gold.words(mention)).into()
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
