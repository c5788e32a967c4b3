//! How each dispute stands in the gold, and which of its other readings are kept.

use super::decisions::{Action, Remarks};
use super::gold::{Alternative, GoldDraft, GoldMentionId};
use super::gold_entities::GoldEntities;
use super::item::Status;
use super::ledger::{Entry, Ledger, Topic};
use crate::IdVec;
use crate::disputes::{BlockId, Claim, Dispute, Outcome, Verdict};

/// What a person has said of some mentions on one topic.
#[derive(Default)]
pub(super) struct Said {
    pub entries: Vec<Entry>,
    pub remarks: Remarks,
    /// Whether decisions that hold cover all the mentions.
    pub is_decided: bool,
    /// Whether they cover any.
    is_partly_decided: bool,
    /// Why one does not hold.
    breach: Option<String>,
    /// The reading that a sheet chose against them.
    pub conflict: Option<String>,
    pub ended_conflicts: u32,
}

impl Said {
    /// Just the `needed` among `mentions` have to be decided.
    pub fn of(
        ledger: &Ledger,
        topic: &Topic,
        mentions: &[GoldMentionId],
        is_needed: impl Fn(GoldMentionId) -> bool,
    ) -> Self {
        let mut said = Self { is_decided: true, ..Self::default() };
        for &mention in mentions {
            said.entries.extend(ledger.entries(mention, topic));
            let Some(decider) = ledger.decider(mention, topic) else {
                said.is_decided &= !is_needed(mention);
                continue;
            };
            said.is_partly_decided = true;
            if let Some(breach) = &ledger.breaches[decider] {
                said.breach = Some(breach.reason.clone());
            }
        }
        // In version 1, an answer on its boundaries settles that it is a mention too. It belongs to its own item.
        said.entries.retain(|entry| {
            Topic::answered_by(&ledger.decisions[entry.decision]).is_none_or(|answered| answered == *topic)
        });
        said.entries.sort_unstable();
        for entries in said.entries.chunk_by(|a, b| a.decision == b.decision) {
            let decision = &ledger.decisions[entries[0].decision];
            if decision.settles.is_some() {
                said.remarks.add(decision.remarks());
            }
            said.ended_conflicts = said.ended_conflicts.max(decision.ended_conflicts);
            // A later decision ends a conflict.
            if decision.conflict.is_some() || decision.action != Action::Remark {
                said.conflict = decision.conflict.clone();
            }
        }
        said.is_decided &= said.is_partly_decided;
        said
    }

    /// `otherwise` is the status without a person's word.
    pub fn status(&self, otherwise: Status) -> Status {
        if self.breach.is_some() || self.conflict.is_some() {
            Status::Open
        } else if self.is_decided {
            Status::Decided
        } else {
            otherwise
        }
    }

    /// Why an item with this `status` is open again, if it is. `in_gold` is the gold's reading.
    pub fn why_reopened(&self, status: Status, in_gold: &str) -> Option<String> {
        if let Some(chosen) = &self.conflict {
            return Some(format!("A sheet chose: {chosen}. But the decision so far is: {in_gold}."));
        }
        if let Some(reason) = &self.breach {
            return Some(format!("The decision no longer holds: {reason}."));
        }
        (status == Status::Open && self.is_partly_decided).then(|| "Only some of its mentions are decided.".into())
    }
}

/// How a dispute over coreference stands.
pub(super) struct Assessment {
    pub status: Status,
    pub true_readings: Vec<usize>,
    pub said: Said,
}

/// What it takes to find a [`Assessment`].
pub(super) struct StatusFinder<'a> {
    gold: &'a GoldDraft<'a>,
    entities: &'a GoldEntities,
    ledger: &'a Ledger,
    min_votes: usize,
    /// For each block, the number of blocks in the gold that have it as an antecedent.
    anaphor_counts: IdVec<BlockId, usize>,
}

impl<'a> StatusFinder<'a> {
    pub fn new(gold: &'a GoldDraft<'a>, entities: &'a GoldEntities, ledger: &'a Ledger, min_votes: usize) -> Self {
        let mut anaphor_counts = gold.disputes.blocks.map(|_| 0);
        for (_, antecedents) in gold.disputes.antecedents.with_ids().filter(|&(block, _)| entities.has(gold, block)) {
            for &antecedent in antecedents {
                anaphor_counts[antecedent] += 1;
            }
        }
        Self { gold, entities, ledger, min_votes, anaphor_counts }
    }

    pub fn assess(&self, dispute: &Dispute, verdict: &Verdict) -> Assessment {
        let gold = self.gold;
        let topic = Topic::new(dispute.kind, "");
        let true_readings = self.entities.true_readings(gold, dispute);
        let mentions = self.entities.mentions_in(gold, dispute);
        // A mention that the gold does not have needs no decision, other than on having it.
        let said = Said::of(self.ledger, &topic, &mentions, |mention| {
            (gold.mentions[mention].is_kept || topic == Topic::Existence) && gold.name_of(mention).is_some()
        });
        let is_won_by_vote = true_readings.first() == Some(&Dispute::COMMONEST)
            && dispute.supported_readings(self.min_votes) == 1
            && dispute.has_enough_voters();
        let undecided = match verdict.outcome {
            Outcome::Justified | Outcome::Decided => Status::Ruled,
            Outcome::Labelled | Outcome::Preferred if is_won_by_vote => Status::Voted,
            Outcome::Labelled | Outcome::Preferred | Outcome::LeftOpen => Status::Open,
        };
        let status = if self.is_moot(dispute, &topic, &said) { Status::Moot } else { said.status(undecided) };
        Assessment { status, true_readings, said }
    }

    /// Whether the gold lacks the mentions or their words, cannot tell the spans apart, or lacks all antecedents.
    fn is_moot(&self, dispute: &Dispute, topic: &Topic, said: &Said) -> bool {
        let subject = self.entities.subject(dispute);
        if self.gold.name_of(subject).is_none() {
            return true;
        }
        let is_kept = self.gold.mentions[subject].is_kept;
        match topic {
            Topic::Existence => false,
            Topic::Span => !is_kept || !has_rival_span(self.gold, dispute),
            _ => !is_kept || (!said.is_decided && !self.has_antecedent_that_matters(dispute)),
        }
    }

    /// One that the gold lacks still matters if other mentions are linked through it.
    fn has_antecedent_that_matters(&self, dispute: &Dispute) -> bool {
        let mut blocks = dispute.antecedents().map(|antecedent| antecedent.block);
        blocks.any(|block| {
            let is_named = self.gold.name_of(self.entities.representatives[block].into()).is_some();
            is_named && (self.entities.has(self.gold, block) || self.anaphor_counts[block] > 1)
        })
    }
}

/// Whether some reading is another span of the gold's text than the mention has.
fn has_rival_span(gold: &GoldDraft, dispute: &Dispute) -> bool {
    let chosen = gold.mention_of(dispute.candidate).extent.as_ref();
    for reading in &dispute.readings {
        if let Claim::Span(unit) = reading.claim
            && let Some(extent) = gold.text.place(gold.disputes.units.extent(unit))
            && Some(&extent) != chosen
            && gold.marked_at(&extent) == Some(dispute.candidate.into())
        {
            return true;
        }
    }
    false
}

/// The readings of a block's entity that stay as alternatives: the antecedents that a rule justifies or, while the
/// dispute is open, the readings of an implicit ambiguity.
pub(super) fn rival_readings(
    entities: &GoldEntities,
    dispute: &Dispute,
    verdict: &Verdict,
    assessment: &Assessment,
    min_votes: usize,
) -> Vec<Alternative> {
    let supported = dispute.supported_readings(min_votes);
    let is_ambiguous = assessment.status == Status::Open && supported > 1;
    let is_justified = assessment.status == Status::Ruled && verdict.outcome == Outcome::Justified;
    let mut rivals = Vec::new();
    for (index, reading) in dispute.readings.iter().enumerate() {
        if Some(&index) == assessment.true_readings.first() {
            continue;
        }
        let is_well_supported = is_ambiguous && index < supported;
        match reading.claim {
            Claim::With(block) if is_well_supported || is_justified => {
                rivals.push(Alternative::With(entities.representatives[block].into()));
            }
            Claim::Apart if is_well_supported => rivals.push(Alternative::Apart),
            _ => {}
        }
    }
    rivals
}
