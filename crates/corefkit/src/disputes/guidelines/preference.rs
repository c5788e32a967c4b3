//! The ordered preferences, which pick a provisional reading of any dispute.

use super::evidence::Evidence;
use super::file::{Preference, same_name};
use crate::disputes::detection::Disputes;
use crate::disputes::dispute::{Claim, Dispute, Reading};

pub(super) struct Preferred {
    /// The reading's place in the dispute.
    pub reading: usize,
    pub reason: String,
}

/// Each preference in turn keeps the readings that are best by it, until one is left.
pub(super) fn preferred_reading(evidence: &Evidence, dispute: &Dispute) -> Preferred {
    let disputes = evidence.disputes;
    let mut remaining: Vec<usize> = (0..dispute.readings.len()).collect();
    for preference in &evidence.guidelines.preference.order {
        let merits = remaining.iter().map(|&place| merit(preference, &dispute.readings[place], dispute, disputes));
        let best = merits.max().expect("the best reading always remains");
        remaining.retain(|&place| merit(preference, &dispute.readings[place], dispute, disputes) == best);
        if let [reading] = remaining[..] {
            return Preferred { reading, reason: reason(preference) };
        }
    }
    Preferred { reading: remaining[0], reason: "no preference tells the readings apart".into() }
}

/// More is better. It is 0 for a reading of which the preference says nothing.
fn merit(preference: &Preference, reading: &Reading, dispute: &Dispute, disputes: &Disputes) -> u32 {
    match (preference, reading.claim) {
        (Preference::MoreVotes, _) => reading.votes() as u32,
        (Preference::Anaphoric, Claim::With(_) | Claim::Marked) => 1,
        (Preference::Nearer, Claim::With(block)) => {
            let anaphor = disputes.extent(dispute.candidate).span();
            let antecedent = disputes.extent(disputes.nearest(block, dispute.candidate)).span();
            u32::MAX - anaphor.start.abs_diff(antecedent.start)
        }
        (Preference::Longer, Claim::Span(unit)) => disputes.units.extent(unit).size(),
        (Preference::Annotator(name), _) => {
            let annotations = disputes.annotations();
            u32::from(reading.sides.iter().any(|&side| same_name(name, annotations.annotator_name(side))))
        }
        (Preference::Anaphoric | Preference::Nearer | Preference::Longer, _) => 0,
    }
}

fn reason(preference: &Preference) -> String {
    match preference {
        Preference::MoreVotes => "more votes".into(),
        Preference::Anaphoric => "referring or anaphoric, where the other is not".into(),
        Preference::Nearer => "the nearer antecedent".into(),
        Preference::Longer => "the longer span".into(),
        Preference::Annotator(name) => format!("{name}'s reading"),
    }
}
