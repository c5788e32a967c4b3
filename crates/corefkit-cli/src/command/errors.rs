//! `corefkit errors`

use std::ffi::OsString;

use corefkit::Result;

use super::ignored_seed::IgnoredSeed;
use crate::console::Console;
use crate::output::Output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example: corefkit errors dev.conll predictions.jsonl --html errors.html")]
pub struct Errors {
    /// The gold annotation: a file, a folder, a .gz or .zip, or - for standard input
    key: OsString,
    /// The system's output, whose errors are shown; it may be in another format than the key
    response: OsString,
    #[command(flatten)]
    _seed: IgnoredSeed,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Errors,
}

impl Errors {
    pub fn run(self, console: &Console) -> Result<()> {
        self.output.run(&self.job, [&self.key, &self.response], console)?;
        Ok(())
    }
}
