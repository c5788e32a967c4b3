//! The options of an agreement study.

use super::alpha::{AlphaSettings, Chains, Distance};
use crate::disputes::RuleSettings;

/// How agreement is measured.
#[derive(Clone, Debug, Default)]
pub struct AgreeOptions {
    /// The attributes by which disagreement is tabulated. Without any, they are `class` and `number`.
    pub by: Vec<String>,
    /// The distance between sets of mentions, for alpha.
    pub distance: Distance,
    /// Whether a mention is in its own set, for alpha.
    pub chains: Chains,
    /// The seed of alpha's interval and baseline.
    pub seed: u64,
    /// What is made of disputes.
    pub rules: RuleSettings,
}

impl AgreeOptions {
    /// The attributes by which disagreement is tabulated. The default ones are those of Versley's table 2.
    pub(super) fn attributes(&self) -> Vec<String> {
        if self.by.is_empty() { vec!["class".into(), "number".into()] } else { self.by.clone() }
    }

    pub(super) fn alpha_settings(&self) -> AlphaSettings {
        AlphaSettings { distance: self.distance, chains: self.chains, seed: self.seed }
    }
}
