//! Merges the remarks in a row with those on its item, which the editor may have changed meanwhile.
//!
//! A cell that is as it was written says nothing. One that a person changed replaces the item's remark if that is still
//! what the cell showed. If both have changed, both are kept.

use corefkit::adjudicate::{Cause, Remarks};
use corefkit::disputes::{Test, TestAnswer, TestResult};
use corefkit::internal::words;

use super::columns::Field;
use super::key::{Fingerprint, Round};
use super::rows::Row;

pub(super) fn merge_remarks(remarks: &mut Remarks, row: &Row) {
    merge_note(remarks, row);
    if let Some(cause) = row.other_cause() {
        add_note(remarks, &format!("cause: {cause}"));
    } else {
        merge_cause(remarks, row);
    }
    if let Some(test) = row.test() {
        merge_test(remarks, row, test);
    }
}

fn merge_note(remarks: &mut Remarks, row: &Row) {
    let shown = row.prefilled().note;
    if row.note_fingerprint() == shown {
        return;
    }
    if remarks.note.as_deref().map(Fingerprint::of) == shown {
        remarks.note = None;
    }
    if let Some(note) = row.cells.get(&Field::Note) {
        add_note(remarks, note);
    }
}

fn merge_cause(remarks: &mut Remarks, row: &Row) {
    let shown = row.prefilled().cause;
    if row.cause == shown || row.cause == remarks.cause {
        return;
    }
    if remarks.cause == shown || remarks.cause.is_none() {
        remarks.cause = row.cause;
    } else if let Some(cause) = row.cause {
        add_note(remarks, &format!("cause in a sheet: {cause}"));
    }
}

fn merge_test(remarks: &mut Remarks, row: &Row, name: Test) {
    let shown = row.prefilled().test_answer.map(|answer| TestResult { name, answer });
    let given = row.test_answer.map(|answer| TestResult { name, answer });
    if given == shown || given == remarks.test {
        return;
    }
    // A row on a reopened item does not show the earlier answer, and is asked so as to replace it.
    let is_asked_again = row.round() != Round::default() && given.is_some();
    if remarks.test == shown || remarks.test.is_none() || is_asked_again {
        remarks.test = given;
        // Each test asks for a referential ambiguity, which a yes thus finds.
        if row.test_answer == Some(TestAnswer::Yes) && remarks.cause.is_none() {
            remarks.cause = Some(Cause::Referential);
        }
    } else if let Some(TestResult { answer, .. }) = given {
        add_note(remarks, &format!("test of {} in a sheet: {answer}", words(name)));
    }
}

fn add_note(remarks: &mut Remarks, note: &str) {
    remarks.add(Remarks { note: Some(note.into()), ..Remarks::default() });
}
