//! A system's answer that was passed over, for a field or a column that is empty or a copy of the key.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Roles;
use crate::align::{Alignment, Linking};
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
        self.if_copy = self.if_copy.take().or_else(|| other.if_copy.clone());
        self.if_empty = self.if_empty.take().or_else(|| other.if_empty.clone());
    }
}

impl UnreadAnswers {
    pub fn of(alignment: &Alignment, comparison: Roles) -> Self {
        let (first, second) = (&alignment.key.document().provenance, &alignment.response.document().provenance);
        // This also passes over what stands in for an unanswered document.
        if second.is_built() {
            return Self::default();
        }
        let filled = second.possible_answers.iter().find(|answer| answer.evidence != AnswerClue::Blank);
        let mut found = Self { documents: 1, if_empty: filled.map(|answer| answer.problem.clone()), ..Self::default() };
        if let Some(answer) = likeliest(first, second, comparison) {
            let is_copy = match likeness(&alignment.linking) {
                Likeness::Same => true,
                // A copy may lack what its format cannot hold. But a good system's output may look like that too.
                Likeness::Most => answer.evidence == AnswerClue::Shape,
                Likeness::Different => false,
            };
            found.copies = usize::from(is_copy);
            found.if_copy = Some(answer.problem.clone());
        }
        found
    }

    pub fn judge(&self, second_mentions: usize) -> Result<()> {
        let (problem, reason) = if second_mentions == 0 {
            (&self.if_empty, "has no mentions")
        } else if self.copies == self.documents {
            (&self.if_copy, "is a copy of the other input")
        } else {
            return Ok(());
        };
        let Some(problem) = problem else { return Ok(()) };
        let message = format!("{}, and the one that was read {reason}", problem.message);
        Err(Diagnostic { message, ..problem.clone() }.into())
    }
}

/// A key's other fields do not matter, and an empty field that both sides have says nothing.
fn likeliest<'p>(first: &'p Provenance, second: &'p Provenance, comparison: Roles) -> Option<&'p PossibleAnswer> {
    let mut answers: Vec<&PossibleAnswer> = second.possible_answers.iter().collect();
    if comparison == Roles::Annotators {
        answers.extend(first.possible_answers.iter());
    }
    answers.retain(|answer| answer.evidence != AnswerClue::Blank || !has(first, answer) || !has(second, answer));
    answers.into_iter().max_by_key(|answer| answer.evidence)
}

fn has(side: &Provenance, answer: &PossibleAnswer) -> bool {
    side.possible_answers.iter().any(|own| own.field == answer.field)
}

/// How the second side's entities are to the first's. Singletons do not count: a copy often leaves those out.
enum Likeness {
    Same,
    /// It has most of the first's mentions in the same entities, and nothing else.
    Most,
    Different,
}

fn likeness(linking: &Linking) -> Likeness {
    let (first, second) = (&linking.key, &linking.response);
    let mut partners_of_first = vec![None; first.sizes.len()];
    let mut partners_of_second = vec![None; second.sizes.len()];
    let mut shared = 0;
    for &(ours, theirs) in &linking.pairs {
        let (ours, theirs) = (first.entities[ours as usize] as usize, second.entities[theirs as usize] as usize);
        let is_split = *partners_of_first[ours].get_or_insert(theirs) != theirs;
        let is_merged = *partners_of_second[theirs].get_or_insert(ours) != ours;
        if is_split || is_merged {
            return Likeness::Different;
        }
        shared += usize::from(second.sizes[theirs] > 1);
    }
    let linked_by_first = first.mentions.len() - first.singletons();
    let linked_by_second = second.mentions.len() - second.singletons();
    if shared < linked_by_second || 2 * shared < linked_by_first {
        Likeness::Different
    } else if shared < linked_by_first {
        Likeness::Most
    } else {
        Likeness::Same
    }
}
