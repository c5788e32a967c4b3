//! A system's answer that was passed over.
//!
//! A system often writes its answer beside the input that it was given, in a field or a column of its own. If the
//! reader takes the wrong one, it finds no mentions or a copy of the key, and the score is 0 or 100. So either is
//! refused if the file has something else that may be the answer.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::compared::{ComparedSides, Likeness};
use super::roles::Roles;
use crate::model::{AnswerClue, PossibleAnswer, Provenance};
use crate::{Diagnostic, Result};

/// What some documents show. It adds up over them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct UnreadAnswers {
    /// The documents that both sides have.
    documents: usize,
    /// Those that have a possible answer beside a copy of the other side.
    copies: usize,
    /// The error if all are such.
    if_copy: Option<Diagnostic>,
    /// The error if the second side has no mentions.
    if_empty: Option<Diagnostic>,
}

impl AddAssign<&Self> for UnreadAnswers {
    fn add_assign(&mut self, other: &Self) {
        self.documents += other.documents;
        self.copies += other.copies;
        if self.if_copy.is_none() {
            self.if_copy = other.if_copy.clone();
        }
        if self.if_empty.is_none() {
            self.if_empty = other.if_empty.clone();
        }
    }
}

impl UnreadAnswers {
    /// In one document.
    pub fn find(sides: &ComparedSides, roles: Roles) -> Self {
        let first = &sides.first.document().provenance;
        let second = &sides.second.document().provenance;
        // What was not read has no other fields. The stand-in for an unanswered document is such, and does not count.
        if second.is_built() {
            return Self::default();
        }
        let mut found = Self { documents: 1, ..Self::default() };
        if let Some(answer) = second.possible_answers.iter().find(|answer| answer.clue != AnswerClue::Blank) {
            found.if_empty = Some(answer.problem.clone());
        }
        if let Some(answer) = likeliest_answer(first, second, roles) {
            let is_copy = match sides.likeness() {
                Likeness::Same => true,
                // A copy may lack what its format cannot hold. But a good system's output may look like that too.
                Likeness::Most => answer.clue == AnswerClue::Shape,
                Likeness::Different => false,
            };
            found.copies = usize::from(is_copy);
            found.if_copy = Some(answer.problem.clone());
        }
        found
    }

    /// `second_mentions` is the number of mentions that the second side has in all documents.
    pub fn judge(&self, second_mentions: usize) -> Result<()> {
        if second_mentions == 0 {
            return refuse_if_some(self.if_empty.as_ref(), "has no mentions");
        }
        if self.copies == self.documents {
            return refuse_if_some(self.if_copy.as_ref(), "is a copy of the other input");
        }
        Ok(())
    }
}

/// `problem` names a field that may be the answer, and `reason` is what is wrong with the field that was read.
fn refuse_if_some(problem: Option<&Diagnostic>, reason: &str) -> Result<()> {
    let Some(problem) = problem else { return Ok(()) };
    let message = format!("{}, and the one that was read {reason}", problem.message);
    Err(Diagnostic { message, ..problem.clone() }.into())
}

/// The unread field with the strongest clue, and of several such the last.
fn likeliest_answer<'p>(first: &'p Provenance, second: &'p Provenance, roles: Roles) -> Option<&'p PossibleAnswer> {
    let mut answers: Vec<&PossibleAnswer> = second.possible_answers.iter().collect();
    // A key's other fields do not matter, but either annotator may be the one who was misread.
    if roles == Roles::Annotators {
        answers.extend(first.possible_answers.iter());
    }
    answers.retain(|answer| !is_blank_and_in_both(answer, first, second));
    answers.into_iter().max_by_key(|answer| answer.clue)
}

/// An empty field that both sides have says nothing.
fn is_blank_and_in_both(answer: &PossibleAnswer, first: &Provenance, second: &Provenance) -> bool {
    answer.clue == AnswerClue::Blank && has_field(first, &answer.field) && has_field(second, &answer.field)
}

fn has_field(provenance: &Provenance, field: &str) -> bool {
    provenance.possible_answers.iter().any(|answer| answer.field == field)
}
