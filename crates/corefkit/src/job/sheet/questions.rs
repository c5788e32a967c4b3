//! Finds the question that a row answers, and makes a decision of its choice.

use foldhash::{HashMap, HashSet};

use super::columns::ItemName;
use super::readings::find_reading;
use super::rows::Row;
use crate::IdVec;
use crate::adjudicate::{AdjudicatedDispute, Decision};
use crate::disputes::QuotedDispute;
use crate::id::id_type;

id_type! {
    /// The place of a dispute among those that a person can decide.
    pub(super) struct QuestionId;
}

/// The disputes that a person can decide, and what has been decided before.
pub(super) struct Questions<'a> {
    questions: IdVec<QuestionId, &'a AdjudicatedDispute>,
    by_name: HashMap<ItemName, QuestionId>,
    known: HashSet<&'a Decision>,
}

/// What the choice in a row comes to.
pub(super) enum Answer {
    /// A decision that is not known yet. `reading` is the place of the chosen one among the item's readings.
    New { question: QuestionId, reading: usize, decision: Box<Decision> },
    /// The decision is known, and the gold follows it.
    AlreadyApplied,
    /// The choice cannot be applied any more.
    Stale { reason: &'static str },
}

impl<'a> Questions<'a> {
    pub fn new<'d: 'a>(disputes: impl Iterator<Item = &'d AdjudicatedDispute>, known: &'a [Decision]) -> Self {
        let questions: IdVec<QuestionId, _> = disputes.filter(|dispute| !dispute.answers.is_empty()).collect();
        let mut by_name = HashMap::default();
        for (id, question) in questions.with_ids() {
            by_name.insert(ItemName::new(&question.item), id);
        }
        // An earlier wording never takes a name from a present one.
        for (id, question) in questions.with_ids() {
            if let Some(unsplit) = &question.unsplit {
                by_name.entry(ItemName::new(unsplit)).or_insert(id);
            }
        }
        Self { questions, by_name, known: known.iter().collect() }
    }

    /// `row` must have a choice.
    pub fn answer(&self, row: &Row) -> Answer {
        let Some(&id) = self.by_name.get(&row.item) else {
            return Answer::Stale {
                reason: "the annotators no longer differ in this way, or a vote or a rule settles it",
            };
        };
        let question = self.questions[id];
        let mut worded_as_in_row = wordings(question).filter(|item| ItemName::new(item) == row.item);
        let Some(reading) = worded_as_in_row.find_map(|item| find_reading(item, &row.chosen)) else {
            return Answer::Stale { reason: "its readings have changed" };
        };
        let note = if row.note.is_empty() { None } else { Some(row.note.clone()) };
        let decision = Decision { cause: row.cause, note, ..question.answers[reading].clone() };
        if !self.known.contains(&decision) {
            Answer::New { question: id, reading, decision: Box::new(decision) }
        } else if question.true_answers.contains(&reading) {
            Answer::AlreadyApplied
        } else {
            Answer::Stale { reason: "a later decision has overridden it" }
        }
    }
}

/// The ways in which a sheet may have worded a question: as it is now, and as it was before the gold split its words.
pub(super) fn wordings(question: &AdjudicatedDispute) -> impl Iterator<Item = &QuotedDispute> {
    std::iter::once(&question.item).chain(question.unsplit.as_deref())
}
