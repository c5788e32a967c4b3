//! `corefkit audit`

use std::ffi::OsString;

use corefkit::Result;

use crate::console::Console;
use crate::output::{Output, without_ranking};

#[derive(clap::Args)]
#[group(skip)]
#[command(
    mut_arg("top", without_ranking),
    after_help = "Example: corefkit audit dev.conll --language en --html audit.html"
)]
pub struct Audit {
    /// The gold annotation: a file, a folder, a .gz or .zip, or - for standard input
    key: OsString,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Audit,
}

impl Audit {
    pub fn run(self, console: &Console) -> Result<()> {
        self.output.run(&self.job, [&self.key], console)?;
        Ok(())
    }
}
