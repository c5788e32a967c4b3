//! `corefkit adjudicate`

use std::ffi::OsString;

use corefkit::Result;

use super::ignored_seed::IgnoredSeed;
use crate::console::Console;
use crate::output::Output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example: corefkit adjudicate a.conll b.conll c.conll -o gold.jsonl --items open.xlsx")]
pub struct Adjudicate {
    /// A file, folder or archive for each annotator, or one INCEpTION or Label Studio export; write NAME=PATH to name an annotator
    #[arg(required = true, value_name = "ANNOTATION")]
    annotations: Vec<OsString>,
    #[command(flatten)]
    _seed: IgnoredSeed,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Adjudicate,
}

impl Adjudicate {
    pub fn run(self, console: &Console) -> Result<()> {
        self.output.run(&self.job, &self.annotations, console)?;
        Ok(())
    }
}
