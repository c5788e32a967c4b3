//! `corefkit agree`

use std::ffi::OsString;

use corefkit::Result;

use crate::console::Console;
use crate::output::Output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example: corefkit agree first/ second/ third/ --language en")]
pub struct Agree {
    /// A file, folder or archive for each annotator, or one INCEpTION or Label Studio export; write NAME=PATH to name an annotator
    #[arg(required = true, value_name = "ANNOTATION")]
    annotations: Vec<OsString>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Agree,
}

impl Agree {
    pub fn run(self, console: &Console) -> Result<()> {
        self.output.run(&self.job, &self.annotations, console)?;
        Ok(())
    }
}
