//! What one rule says of a dispute.

use crate::disputes::verdict::Outcome;

pub(super) struct Finding {
    pub outcome: Outcome,
    pub reason: String,
    /// The place of the right reading, if the rule decides on one.
    pub reading: Option<usize>,
}

impl Finding {
    pub fn decided(reading: usize, reason: String) -> Self {
        Self { outcome: Outcome::Decided, reason, reading: Some(reading) }
    }

    pub fn justified(reason: String) -> Self {
        Self { outcome: Outcome::Justified, reason, reading: None }
    }

    pub fn left_open(reason: String) -> Self {
        Self { outcome: Outcome::LeftOpen, reason, reading: None }
    }

    pub fn labelled(reason: String) -> Self {
        Self { outcome: Outcome::Labelled, reason, reading: None }
    }
}
