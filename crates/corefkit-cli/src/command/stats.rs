//! `corefkit stats`

use std::ffi::OsString;

use corefkit::Result;

use crate::console::Console;
use crate::output::{Output, without_ranking};

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("top", without_ranking), after_help = "Example: corefkit stats train.conll dev.conll")]
pub struct Stats {
    /// Files, folders or archives
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Stats,
}

impl Stats {
    pub fn run(self, console: &Console) -> Result<()> {
        self.output.run(&self.job, &self.inputs, console)?;
        Ok(())
    }
}
