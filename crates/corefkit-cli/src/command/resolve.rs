//! `corefkit resolve`

use std::ffi::OsString;

use corefkit::Result;

use crate::console::Console;
use crate::output::{Output, without_ranking};

#[derive(clap::Args)]
#[group(skip)]
#[command(
    mut_arg("top", without_ranking),
    after_help = "Example: corefkit resolve dev.conllu --method rules -o rules.conllu"
)]
pub struct Resolve {
    /// An annotation whose mentions are to be linked, or a text without mentions, which must be parsed unless the method is learned: a file, a folder, a .gz or .zip, or - for standard input
    input: OsString,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Resolve,
}

impl Resolve {
    pub fn run(self, console: &Console) -> Result<()> {
        self.output.run(&self.job, [&self.input], console)?;
        Ok(())
    }
}
