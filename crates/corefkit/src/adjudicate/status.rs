//! How each dispute stands in the gold, and which of its other readings are kept.

use super::gold::{Alternative, GoldDraft, Topic};
use super::result::{AdjudicatedDispute, Status};
use crate::disputes::{Claim, Dispute, DisputeKind, Outcome, QuotedDispute};

impl AdjudicatedDispute {
    /// How `dispute` stands in `gold`. It has no answers yet.
    pub(super) fn new(gold: &GoldDraft, dispute: &Dispute, quoted: QuotedDispute, min_votes: usize) -> Self {
        let reading = gold.true_readings(dispute).next();
        let is_won_by_vote = reading == Some(Dispute::COMMONEST)
            && dispute.supported_readings(min_votes) == 1
            && dispute.has_enough_voters();
        let status = if is_moot(gold, dispute) {
            Status::Moot
        } else if is_decided_by_person(gold, dispute) {
            Status::Decided
        } else {
            match quoted.verdict.outcome {
                Outcome::Justified | Outcome::Decided => Status::Ruled,
                Outcome::Labelled | Outcome::Preferred if is_won_by_vote => Status::Voted,
                Outcome::Labelled | Outcome::Preferred | Outcome::LeftOpen => Status::Open,
            }
        };
        Self { dispute: quoted, status, reading, answers: Vec::new(), true_answers: Vec::new(), unsplit: None }
    }
}

/// Whether no answer would change the gold: it lacks the mentions or their words, or cannot tell the spans apart.
fn is_moot(gold: &GoldDraft, dispute: &Dispute) -> bool {
    let mention = gold.mention_of(dispute.candidate);
    match Topic::from(dispute.kind) {
        Topic::Existence => mention.extent.is_none(),
        Topic::Span => !mention.is_kept || !has_rival_span(gold, dispute),
        Topic::Entity => {
            !gold.disputes.candidates_in(dispute).iter().any(|&candidate| gold.mention_of(candidate).is_kept)
        }
    }
}

/// Whether some reading is another span of the gold's text than the mention has.
fn has_rival_span(gold: &GoldDraft, dispute: &Dispute) -> bool {
    let chosen = gold.mention_of(dispute.candidate).extent.as_ref();
    for reading in &dispute.readings {
        if let Claim::Span(unit) = reading.claim
            && let Some(extent) = gold.text.place(gold.disputes.units.extent(unit))
            && Some(&extent) != chosen
        {
            return true;
        }
    }
    false
}

/// A mention that the gold does not have needs no decision, other than on having it.
fn is_decided_by_person(gold: &GoldDraft, dispute: &Dispute) -> bool {
    let mentions = gold.disputes.candidates_in(dispute).iter().map(|&candidate| gold.mention_of(candidate));
    mentions
        .filter(|mention| mention.is_kept || dispute.kind == DisputeKind::MarkedOrNot)
        .all(|mention| mention.decided.contains(dispute.kind.into()))
}

/// Keeps other readings of a block's entity as alternatives: the antecedents that a rule justifies or, while the dispute
/// is open, the readings of an implicit ambiguity.
pub(super) fn keep_rival_readings(
    gold: &mut GoldDraft,
    dispute: &Dispute,
    adjudicated: &AdjudicatedDispute,
    min_votes: usize,
) {
    let supported = dispute.supported_readings(min_votes);
    let is_ambiguous = adjudicated.status == Status::Open && supported > 1;
    let is_justified = adjudicated.status == Status::Ruled && adjudicated.dispute.verdict.outcome == Outcome::Justified;
    for (index, reading) in dispute.readings.iter().enumerate() {
        if Some(index) == adjudicated.reading {
            continue;
        }
        let is_well_supported = is_ambiguous && index < supported;
        let alternative = match reading.claim {
            Claim::With(block) if is_well_supported || is_justified => {
                Alternative::With(gold.representative(block).into())
            }
            Claim::Apart if is_well_supported => Alternative::Apart,
            _ => continue,
        };
        for &candidate in gold.disputes.candidates_in(dispute) {
            gold.mention_of_mut(candidate).alternatives.push(alternative);
        }
    }
}
