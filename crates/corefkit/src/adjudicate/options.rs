//! The options of adjudication.

use std::path::PathBuf;

use serde::Deserialize;

use super::method::Method;
use crate::disputes::RuleOptions;

/// How a gold standard is made.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "Adjudication"))]
pub struct AdjudicateOptions {
    /// A person's decisions, which hold whatever the annotators say [default: OUT.decisions.toml, or those of the same gold in another format]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub decisions: Option<PathBuf>,
    /// How the entities are found
    #[cfg_attr(feature = "clap", arg(long, default_value_t))]
    pub method: Method,
    /// The rules for disagreements.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub rules: RuleOptions,
}
