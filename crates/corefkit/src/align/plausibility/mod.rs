//! The signs that two annotations were not read as they are meant, so that no figure on them would mean anything.
//!
//! They hold for a key and a response as they do for two annotators, the first of whom plays the key.

mod answers;
mod shifts;

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Alignment;
use crate::settings::Settings;
use crate::{Code, Diagnostic, Place, Result};
use answers::UnreadAnswers;
use shifts::Shifts;

/// Below this mention F1, something other than the system or the annotator is probably wrong.
const SUSPICIOUS_F1: f64 = 0.1;

/// Who is compared, which decides the options that a remedy can name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Roles {
    Response,
    Annotators,
}

/// What some documents show. It adds up over them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Plausibility {
    /// The mentions that match under the settings.
    matched: usize,
    /// The mentions of both sides that were offered for matching.
    offered: usize,
    second_mentions: usize,
    shifts: Shifts,
    answers: UnreadAnswers,
    /// Under `--repair`, the warning for the first document whose spans are off by one.
    shifted_document: Option<Diagnostic>,
}

impl AddAssign<&Self> for Plausibility {
    fn add_assign(&mut self, other: &Self) {
        self.matched += other.matched;
        self.offered += other.offered;
        self.second_mentions += other.second_mentions;
        self.shifts += &other.shifts;
        self.answers += &other.answers;
        self.shifted_document = self.shifted_document.take().or_else(|| other.shifted_document.clone());
    }
}

impl Plausibility {
    /// Of one document. It is an error if that alone is enough to show that its spans are off.
    pub fn of(alignment: &Alignment, settings: &Settings, comparison: Roles) -> Result<Self> {
        let second = alignment.response.document();
        let shifts = Shifts::of(alignment, settings.matching);
        let shifted_document = shifts.in_one_document(&second.place, comparison);
        // A language model may miscount in some documents, and then that is its mistake and not the reader's.
        if let Some(problem) = shifted_document.as_ref().filter(|_| !settings.repair) {
            return Err(problem.clone().into());
        }
        Ok(Self {
            matched: alignment.linking.pairs.len(),
            offered: alignment.considered,
            second_mentions: second.mentions().len(),
            shifts,
            answers: UnreadAnswers::of(alignment, comparison),
            shifted_document,
        })
    }

    /// Refuses the second side, which is at `place`, if it was plainly misread. Else it warns if hardly anything matches.
    pub fn judge(&self, place: &Place, comparison: Roles) -> Result<Option<Diagnostic>> {
        self.answers.judge(self.second_mentions)?;
        let shifted = self.shifts.judge(place, comparison)?.or_else(|| self.shifted_document.clone());
        Ok(shifted.or_else(|| self.few_matches(place)))
    }

    fn few_matches(&self, place: &Place) -> Option<Diagnostic> {
        let f1 = 2.0 * self.matched as f64 / self.offered.max(1) as f64;
        if f1 >= SUSPICIOUS_F1 || self.second_mentions == 0 || self.offered == 0 {
            return None;
        }
        let message = format!("hardly any mentions match: mention F1 is {:.2}%", 100.0 * f1);
        let problem = Diagnostic::new(Code::FewMatches, message).at(place.clone());
        Some(problem.remedy("check that both sides count the same words in the same way"))
    }

    /// The number of mentions that match.
    pub fn matched(&self) -> usize {
        self.matched
    }
}
