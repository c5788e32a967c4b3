//! `corefkit check`

use std::ffi::OsString;

use corefkit::{Diagnostic, Result};

use crate::console::Console;
use crate::output::{Output, without_ranking};

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("syntax", |syntax| syntax.hide(true)), mut_arg("language", |language| language.hide(true)))]
#[command(mut_arg("top", without_ranking), after_help = "Example: corefkit check export/")]
pub struct Check {
    /// Files, folders or archives
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Check,
}

impl Check {
    pub fn run(self, console: &Console) -> Result<()> {
        let result = self.output.run(&self.job, &self.inputs, console)?;
        match result.errors.first() {
            Some(first) => Err(Diagnostic::new(first.code, "the input has errors").into()),
            None => Ok(()),
        }
    }
}
