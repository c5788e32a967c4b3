//! What is made of disputes.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Deserialize;

/// What is made of disagreements.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct RuleOptions {
    /// The project's rules for disagreements; `corefkit guidelines` prints the default
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub guidelines: Option<PathBuf>,
    /// The votes that each of two readings needs for a mention to be ambiguous [default: 2]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub min_votes: Option<NonZeroUsize>,
    /// Take every annotation for finished, even where it has nothing in a long stretch
    #[cfg_attr(feature = "clap", arg(long))]
    pub finished: bool,
}

impl RuleOptions {
    pub(crate) fn min_votes(&self) -> usize {
        self.min_votes.map_or(2, NonZeroUsize::get)
    }

    /// What is not the default.
    pub(crate) fn signature(&self) -> String {
        let file = self
            .guidelines
            .iter()
            .filter_map(|path| path.file_name())
            .map(|name| format!("|guidelines:{}", name.display()));
        let votes = self.min_votes.map(|votes| format!("|min-votes:{votes}"));
        file.chain(votes).collect()
    }
}
