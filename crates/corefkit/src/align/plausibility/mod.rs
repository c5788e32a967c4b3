//! The signs that two annotations were not read as they are meant, so that no figure on them would mean anything.
//!
//! They hold for a key and a response as they do for two annotators, the first of whom plays the key.
//!
//! Each document adds to a few counts, which are judged at the end. [`shifts`] looks for spans that are all off by
//! one, and [`answers`] for a system's answer in another field than the one that was read.

mod answers;
mod compared;
mod moves;
mod remedies;
mod roles;
mod shifts;

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::alignment::Alignment;
use crate::settings::Settings;
use crate::{Code, Diagnostic, Place, Result};
use answers::UnreadAnswers;
use compared::ComparedSides;
pub(crate) use roles::Roles;
use shifts::Shifts;

/// Below this mention F1, something other than the system or the annotator is probably wrong.
const SUSPICIOUS_F1: f64 = 0.1;

/// What some documents show. It adds up over them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Plausibility {
    /// The mentions that match under the settings.
    matched: usize,
    /// The mentions of both sides that were offered for matching.
    offered: usize,
    /// All mentions of the second side.
    second_mentions: usize,
    shifts: Shifts,
    answers: UnreadAnswers,
    /// Under the option `repair`, the warning for the first document whose spans are off by one.
    shifted_document: Option<Diagnostic>,
}

impl AddAssign<&Self> for Plausibility {
    fn add_assign(&mut self, other: &Self) {
        self.matched += other.matched;
        self.offered += other.offered;
        self.second_mentions += other.second_mentions;
        self.shifts += &other.shifts;
        self.answers += &other.answers;
        if self.shifted_document.is_none() {
            self.shifted_document = other.shifted_document.clone();
        }
    }
}

impl Plausibility {
    /// Of one document. It is an error if that alone is enough to show that its spans are off.
    pub fn of(alignment: &Alignment, settings: &Settings, roles: Roles) -> Result<Self> {
        let sides = ComparedSides::new(alignment);
        let second = sides.second.document();
        let shifts = Shifts::count(&sides, settings.matching);
        let shifted_document = shifts.judge_one_document(&second.place, roles);
        // Under the option `repair` it is scored: a language model may miscount in some documents, which is its own mistake.
        if !settings.repair
            && let Some(problem) = shifted_document
        {
            return Err(problem.into());
        }
        Ok(Self {
            matched: sides.matched,
            offered: sides.offered,
            second_mentions: second.mentions().len(),
            shifts,
            answers: UnreadAnswers::find(&sides, roles),
            shifted_document,
        })
    }

    /// Refuses the second side, which is at `place`, if it was plainly misread. Else it gives the most telling warning.
    pub fn judge(&self, place: &Place, roles: Roles) -> Result<Option<Diagnostic>> {
        self.answers.judge(self.second_mentions)?;
        if let Some(warning) = self.shifts.judge(place, roles)? {
            return Ok(Some(warning));
        }
        if let Some(warning) = &self.shifted_document {
            return Ok(Some(warning.clone()));
        }
        Ok(self.few_matches(place))
    }

    fn few_matches(&self, place: &Place) -> Option<Diagnostic> {
        if self.second_mentions == 0 || self.offered == 0 {
            return None;
        }
        let f1 = 2.0 * self.matched as f64 / self.offered as f64;
        if f1 >= SUSPICIOUS_F1 {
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
