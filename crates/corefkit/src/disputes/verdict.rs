//! What the guidelines say of a dispute.

use serde::Serialize;

use crate::choice::choice;
use crate::diagnostic::phrases::words;

choice! {
    /// A rule of the guidelines.
    pub enum Rule {
        /// The Generalised Sloppiness Hypothesis.
        Sloppiness = "generalised_sloppiness",
        /// Aspects of one dot object.
        Blend = "blend",
        /// The minimal model of a vague entity.
        Vague = "vague_entity",
        /// Generic or specific.
        Generic = "generic_or_specific",
        /// The ordered preferences.
        Preference = "preference",
    }
}

choice! {
    /// What a rule says of a dispute.
    pub enum Outcome {
        /// The rival readings are all right, and are kept.
        Justified = "justified",
        /// One reading is right.
        Decided = "decided",
        /// A person has to decide.
        LeftOpen = "left_open",
        /// The rule is relevant, but the evidence does not decide.
        Labelled = "labelled",
        /// No rule but the preferences applies.
        Preferred = "preferred",
    }
}

/// What the guidelines say of a dispute.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// The rule that fired.
    pub rule: Rule,
    /// What it says.
    pub outcome: Outcome,
    /// Why.
    pub evidence: String,
    /// The place of the preferred one among the dispute's readings.
    pub reading: usize,
}

impl Verdict {
    /// The rule, what it says and why, in words; none if only the preferences apply.
    pub fn ruling(&self) -> Option<String> {
        if self.rule == Rule::Preference {
            return None;
        }
        Some(format!("{}, {}: {}", words(self.rule), words(self.outcome), self.evidence))
    }
}
