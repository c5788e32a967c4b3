//! `corefkit score`

use std::ffi::OsString;

use corefkit::Result;

use super::ignored_seed::IgnoredSeed;
use crate::console::Console;
use crate::output::{Output, without_ranking};

#[derive(clap::Args)]
#[group(skip)]
#[command(
    mut_arg("top", without_ranking),
    after_help = "Example: corefkit score dev.conll predictions.jsonl --singletons drop"
)]
pub struct Score {
    /// The gold annotation: a file, a folder, a .gz or .zip, or - for standard input
    key: OsString,
    /// The system's output; it may be in another format than the key
    response: OsString,
    #[command(flatten)]
    _seed: IgnoredSeed,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Score,
}

impl Score {
    pub fn run(self, console: &Console) -> Result<()> {
        self.output.run(&self.job, [&self.key, &self.response], console)?;
        Ok(())
    }
}
