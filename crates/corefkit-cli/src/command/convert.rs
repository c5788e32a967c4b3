//! `corefkit convert`

use std::ffi::OsString;

use corefkit::Result;

use crate::console::Console;
use crate::output::{Output, without_ranking};

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("syntax", |syntax| syntax.hide(true)), mut_arg("language", |language| language.hide(true)))]
#[command(mut_arg("top", without_ranking), after_help = "Example: corefkit convert export/ -o corpus.conllu")]
pub struct Convert {
    /// A file, a folder, a .gz or .zip, or - for standard input
    input: OsString,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    job: corefkit_commands::Convert,
}

impl Convert {
    pub fn run(self, console: &Console) -> Result<()> {
        self.output.run(&self.job, [&self.input], console)?;
        Ok(())
    }
}
