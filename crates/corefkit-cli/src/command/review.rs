//! `corefkit review`

use std::ffi::OsString;

use corefkit::Result;

use crate::console::Console;
use crate::output::Output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example: corefkit review chapter3.jsonl --train finished/ --top 30")]
pub struct Review {
    /// The annotation to review: a file, a folder, a .gz or .zip, or - for standard input
    input: OsString,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Review,
}

impl Review {
    pub fn run(self, console: &Console) -> Result<()> {
        self.output.run(&self.job, [&self.input], console)?;
        Ok(())
    }
}
