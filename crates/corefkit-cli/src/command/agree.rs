//! `corefkit agree`

use std::ffi::OsString;

use corefkit::Result;

use crate::console::Console;
use crate::output::Output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example: corefkit agree first/ second/ third/ --language en")]
pub struct Agree {
    /// Each annotator's file, folder or archive, or one project export; NAME=PATH names them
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
