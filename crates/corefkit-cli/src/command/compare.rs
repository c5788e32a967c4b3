//! `corefkit compare`

use std::ffi::OsString;

use corefkit::Result;

use crate::console::Console;
use crate::output::Output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example: corefkit compare dev.conll old=run1.jsonl new=run2.jsonl")]
pub struct Compare {
    /// The gold annotation: a file, a folder, a .gz or .zip, or - for standard input
    key: OsString,
    /// A file, folder or archive for each system; write NAME=PATH to name a system
    #[arg(required = true, value_name = "RESPONSE")]
    responses: Vec<OsString>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Compare,
}

impl Compare {
    pub fn run(self, console: &Console) -> Result<()> {
        let inputs = std::iter::once(&self.key).chain(&self.responses);
        self.output.run(&self.job, inputs, console)?;
        Ok(())
    }
}
