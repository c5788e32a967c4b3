//! Finds the dispute that a row answers, and makes a decision of its choice.

use corefkit::adjudicate::{AdjudicatedDispute, Decision};
use corefkit::disputes::QuotedDispute;
use corefkit::{IdVec, id_type};
use foldhash::{HashMap, HashSet};

use super::columns::ItemName;
use super::readings::find_reading;
use super::rows::Row;

id_type! {
    /// The place of a dispute among those that a person can decide.
    pub(super) struct DisputeId;
}

/// The disputes that a person can decide, and what has been decided before.
pub(super) struct AnswerableDisputes<'a> {
    disputes: IdVec<DisputeId, &'a AdjudicatedDispute>,
    by_name: HashMap<ItemName, DisputeId>,
    known: HashSet<&'a Decision>,
}

/// What the choice in a row comes to.
pub(super) enum Answer {
    /// A decision that is not known yet. `reading` is the place of the chosen one among the item's readings.
    New { dispute: DisputeId, reading: usize, decision: Box<Decision> },
    /// The decision is known, and the gold follows it.
    AlreadyApplied,
    /// The choice cannot be applied any more.
    Stale { reason: &'static str },
}

impl<'a> AnswerableDisputes<'a> {
    pub fn new<'d: 'a>(disputes: impl Iterator<Item = &'d AdjudicatedDispute>, known: &'a [Decision]) -> Self {
        let disputes: IdVec<DisputeId, _> = disputes.filter(|adjudicated| !adjudicated.answers.is_empty()).collect();
        let mut by_name = HashMap::default();
        for (id, adjudicated) in disputes.with_ids() {
            by_name.insert(ItemName::new(&adjudicated.dispute), id);
        }
        // An earlier wording never takes a name from a present one.
        for (id, adjudicated) in disputes.with_ids() {
            if let Some(unsplit) = &adjudicated.unsplit {
                by_name.entry(ItemName::new(unsplit)).or_insert(id);
            }
        }
        Self { disputes, by_name, known: known.iter().collect() }
    }

    /// `row` must have a choice.
    pub fn answer(&self, row: &Row) -> Answer {
        let Some(&id) = self.by_name.get(&row.item) else {
            return Answer::Stale {
                reason: "the annotators no longer differ in this way, or a vote or a rule settles it",
            };
        };
        let adjudicated = self.disputes[id];
        let mut worded_as_in_row = wordings(adjudicated).filter(|item| ItemName::new(item) == row.item);
        let Some(reading) = worded_as_in_row.find_map(|item| find_reading(item, &row.chosen)) else {
            return Answer::Stale { reason: "its readings have changed" };
        };
        let note = if row.note.is_empty() { None } else { Some(row.note.clone()) };
        let decision = Decision { cause: row.cause, note, ..adjudicated.answers[reading].clone() };
        if !self.known.contains(&decision) {
            Answer::New { dispute: id, reading, decision: Box::new(decision) }
        } else if adjudicated.true_answers.contains(&reading) {
            Answer::AlreadyApplied
        } else {
            Answer::Stale { reason: "a later decision has overridden it" }
        }
    }
}

/// The ways in which a sheet may have worded a dispute: as it is now, and as it was before the gold split its words.
pub(super) fn wordings(adjudicated: &AdjudicatedDispute) -> impl Iterator<Item = &QuotedDispute> {
    std::iter::once(&adjudicated.dispute).chain(adjudicated.unsplit.as_deref())
}
