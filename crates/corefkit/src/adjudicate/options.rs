//! The options of adjudication.

use super::method::Method;
use crate::disputes::RuleSettings;

/// How a gold standard is made.
#[derive(Clone, Debug, Default)]
pub struct AdjudicateOptions {
    /// How the entities are found.
    pub method: Method,
    /// What is made of disputes.
    pub rules: RuleSettings,
}
