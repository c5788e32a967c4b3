//! What is made of disputes.

use std::num::NonZeroUsize;

use super::guidelines::Guidelines;

/// A reading with one vote may be a slip.
const DEFAULT_MIN_VOTES: usize = 2;

/// What is made of disputes.
#[derive(Clone, Debug, Default)]
pub struct RuleSettings {
    /// The project's rules.
    pub guidelines: Guidelines,
    /// The votes that each of two readings needs for a mention to be ambiguous. If none is given, that is 2.
    pub min_votes: Option<NonZeroUsize>,
}

impl RuleSettings {
    pub(crate) fn min_votes(&self) -> usize {
        self.min_votes.map_or(DEFAULT_MIN_VOTES, NonZeroUsize::get)
    }

    /// The fields of a signature for what was given.
    pub(super) fn signature(&self) -> String {
        let mut signature = String::new();
        if let Some(name) = &self.guidelines.name {
            signature += &format!("|guidelines:{name}");
        }
        if let Some(votes) = self.min_votes {
            signature += &format!("|min-votes:{votes}");
        }
        signature
    }
}
