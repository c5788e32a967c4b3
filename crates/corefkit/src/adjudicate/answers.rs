//! The decisions that a person may choose from to settle a dispute.

use super::anchor::Anchor;
use super::decisions::{Action, Decision};
use super::gold::GoldDraft;
use super::result::{AdjudicatedDispute, Status};
use crate::disputes::{Claim, Dispute};

/// If a person may answer the dispute, adds the decision that takes each of its readings.
pub(super) fn add_answers(gold: &GoldDraft, dispute: &Dispute, adjudicated: &mut AdjudicatedDispute) {
    if !matches!(adjudicated.status, Status::Open | Status::Decided) {
        return;
    }
    let candidates = gold.disputes.candidates_in(dispute);
    let anchors: Vec<Anchor> =
        candidates.iter().filter_map(|&candidate| gold.text.anchor(gold.disputes.extent(candidate))).collect();
    for reading in &dispute.readings {
        let decision = decision_for(reading.claim, gold, &adjudicated.dispute.document, &anchors);
        adjudicated.answers.push(Decision { settles: Some(dispute.kind), ..decision });
    }
    adjudicated.true_answers = gold.true_readings(dispute).collect();
}

/// The decision that makes `claim` true of the mentions at `anchors`.
fn decision_for(claim: Claim, gold: &GoldDraft, document: &str, anchors: &[Anchor]) -> Decision {
    match claim {
        Claim::Marked => Decision::new(document, Action::Mention, anchors.into()),
        Claim::Unmarked => Decision::new(document, Action::NoMention, anchors.into()),
        Claim::Span(unit) => {
            let anchor = gold.text.anchor(gold.disputes.units.extent(unit));
            Decision::new(document, Action::Mention, anchor.into_iter().collect())
        }
        Claim::With(block) => {
            let target = gold.text.anchor(gold.disputes.extent(gold.representative(block)));
            Decision { target, ..Decision::new(document, Action::Same, anchors.into()) }
        }
        Claim::Apart => Decision::new(document, Action::Apart, anchors.into()),
    }
}
