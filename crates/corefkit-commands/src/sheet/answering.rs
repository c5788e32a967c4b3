//! Turns the rows on an item into responses, so that neither a row nor an earlier decision wins silently.

use corefkit::Result;
use corefkit::adjudicate::{Answer, Item, Remarks, Response, Status};
use corefkit::disputes::TestResult;

use super::cells::reading_numbers;
use super::key::Round;
use super::matching::Match;
use super::remarks::merge_remarks;
use super::rows::Row;

const READINGS_CHANGED: &str = "its readings have changed";

/// What the rows on one item say. There are several if two people's sheets were joined.
pub(super) struct Answers<'a> {
    item: &'a Item,
    remarks: Remarks,
    /// The place of the chosen one among the item's readings.
    reading: Option<usize>,
}

/// What becomes of a row.
pub(super) enum Fate {
    /// All that it says goes to the decisions, or is there already.
    Taken,
    /// It changes nothing, and stays in the sheet for this reason.
    NotApplied(&'static str),
}

impl<'a> Answers<'a> {
    pub fn new(item: &'a Item) -> Self {
        Self { item, remarks: item.remarks.clone(), reading: None }
    }

    pub fn add(&mut self, row: &Row, found: &Match) -> Result<Fate> {
        let reading = match self.reading_of(row, found)? {
            Ok(reading) => reading,
            Err(reason) => return Ok(Fate::NotApplied(reason)),
        };
        if let Some(reading) = reading {
            match self.timeliness(row, reading) {
                Timeliness::Outdated(reason) => return Ok(Fate::NotApplied(reason)),
                Timeliness::OnRecord => {}
                Timeliness::Current if self.reading.is_some_and(|earlier| earlier != reading) => {
                    let message = "an earlier row chooses another reading for the same item";
                    return Err(row.refusal(message, "keep one of the two"));
                }
                Timeliness::Current => self.reading = Some(reading),
            }
        }
        merge_remarks(&mut self.remarks, row);
        Ok(Fate::Taken)
    }

    /// The reading that a row chooses, or that follows from its test. The inner error is why that is not certain.
    fn reading_of(&self, row: &Row, found: &Match) -> Result<Result<Option<usize>, &'static str>> {
        let mut chosen = None;
        if let Some(choice) = row.choice {
            let Some(&Some(reading)) = found.readings.get(choice) else { return Ok(Err(READINGS_CHANGED)) };
            chosen = Some(reading);
        }
        let (Some(name), Some(answer)) = (row.test(), row.new_test_answer()) else { return Ok(Ok(chosen)) };
        if !self.has_same_antecedents(found) {
            return Ok(Err(READINGS_CHANGED));
        }
        let Some(agreeing) = self.item.readings_after(TestResult { name, answer }) else { return Ok(Ok(chosen)) };
        if chosen.is_some_and(|reading| !agreeing.contains(&reading)) {
            let is_agreeing = |place: &usize| found.readings[*place].is_some_and(|reading| agreeing.contains(&reading));
            let in_row: Vec<usize> = (0..found.readings.len()).filter(is_agreeing).collect();
            let meant = if in_row.is_empty() {
                "another reading".into()
            } else {
                format!("reading {}", reading_numbers(&in_row).replace(" and ", " or "))
            };
            let message = format!("the choice contradicts the answer to the test: `{answer}` means {meant}");
            return Err(row.refusal(message, "empty one of the two cells"));
        }
        Ok(Ok(chosen.or(agreeing.first().copied())))
    }

    /// A test is about all antecedents, so its answer says nothing of any that the row did not show.
    fn has_same_antecedents(&self, found: &Match) -> bool {
        let mut readings = self.item.antecedents();
        readings.all(|(place, _)| found.readings.contains(&Some(place)))
    }

    fn timeliness(&self, row: &Row, reading: usize) -> Timeliness {
        let item = self.item;
        let is_true = item.true_answers.contains(&reading);
        if item.reopened.is_some() && row.round() != Round::of(item) {
            if item.has_conflict() && (is_true || is_named_in_conflict(item, reading)) {
                return Timeliness::OnRecord;
            }
            return Timeliness::Outdated("the item was reopened after the row was written");
        }
        if item.status == Status::Decided && !is_true && row.round().conflicts < item.ended_conflicts() {
            return Timeliness::Outdated("a conflict over the item was settled after the row was written");
        }
        if matches!(&item.answers[reading], Answer::With(antecedent) if antecedent.is_removed) {
            return Timeliness::Outdated("it was decided that its antecedent is no mention");
        }
        Timeliness::Current
    }

    /// There are none if the rows say nothing new.
    pub fn into_responses(self) -> Vec<Response> {
        let Self { item, remarks, reading } = self;
        let is_decided = item.status == Status::Decided;
        match reading {
            Some(reading) if is_decided && !item.true_answers.contains(&reading) => contest(item, reading, remarks),
            // A test may add to the same choice, as by keeping the other antecedents.
            Some(reading) if !is_decided || (remarks.test != item.remarks.test && remarks.test.is_some()) => {
                vec![Response::Choose { item: item.id, reading, remarks }]
            }
            _ if remarks != item.remarks => vec![Response::Remark { item: item.id, remarks }],
            _ => Vec::new(),
        }
    }
}

/// How a row's choice stands to what has happened since the row was written.
enum Timeliness {
    Current,
    /// It is one of the two sides of an open conflict.
    OnRecord,
    Outdated(&'static str),
}

/// False also if the conflict's words could mean another reading, as with two Johns.
fn is_named_in_conflict(item: &Item, reading: usize) -> bool {
    let Some(chosen) = item.conflict() else { return false };
    let mut named = Vec::new();
    for (place, quoted) in item.dispute.readings.iter().enumerate() {
        if without_size(&quoted.reading) == without_size(chosen) && !item.true_answers.contains(&place) {
            named.push(place);
        }
    }
    named == [reading]
}

/// The size of an entity does not tell readings apart, since other decisions change it.
fn without_size(reading: &str) -> &str {
    reading.rsplit_once("” (").map_or(reading, |(words, _)| words)
}

/// A cause or a test that came with the second choice stays with that, apart from the decision that it contests.
fn contest(item: &Item, reading: usize, remarks: Remarks) -> Vec<Response> {
    let mut responses = Vec::new();
    if remarks.note != item.remarks.note {
        responses
            .push(Response::Remark { item: item.id, remarks: Remarks { note: remarks.note, ..item.remarks.clone() } });
    }
    let remarks = Remarks { cause: remarks.cause, test: remarks.test, note: None };
    responses.push(Response::Contest { item: item.id, reading, remarks });
    responses
}
