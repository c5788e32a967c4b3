//! The choice of how a result is printed.

use std::ffi::OsString;
use std::mem::ManuallyDrop;

use corefkit::job::Job;
use corefkit::report::{Report, Style};
use corefkit::{Code, Diagnostic, Result};

use crate::console::Console;
use crate::inputs;

const TOP: usize = 10;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print JSON, with unrounded fractions
    #[arg(long)]
    json: bool,
    /// Print the tables for a spreadsheet or a paper
    #[arg(long, value_name = "STYLE", conflicts_with = "json")]
    table: Option<Style>,
    /// How many entries of a ranked list the tables show [default: 10]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

/// Makes `--top` an error, for a command whose result has no ranked list.
pub fn without_ranking(top: clap::Arg) -> clap::Arg {
    let refuse = |_: &str| Err::<usize, _>("this command shows no ranked list");
    top.hide(true).value_parser(refuse)
}

impl Output {
    /// Runs `job` on the inputs that `arguments` name, and shows what it gives.
    pub fn run<'a, J: Job>(
        &self,
        job: &J,
        arguments: impl IntoIterator<Item = &'a OsString>,
        console: &Console,
    ) -> Result<ManuallyDrop<J::Output>> {
        // The process is about to end, which frees a large result far sooner.
        let outcome = ManuallyDrop::new(job.run(&inputs::open(arguments)?, console)?);
        self.show(&*outcome, console).map(|()| outcome)
    }

    fn show(&self, result: &impl Report, console: &Console) -> Result<()> {
        console.warn(result.warnings());
        let top = self.top.unwrap_or(TOP);
        let text = match self.table {
            _ if self.json => json(result)?,
            Some(style) => result.page(top).write(style),
            None => result.page(top).terminal(console.is_styled()),
        };
        console.print(text.as_bytes())
    }
}

fn json(result: &impl Report) -> Result<String> {
    let failed = |error| Diagnostic::new(Code::Io, format!("cannot write JSON: {error}"));
    Ok(serde_json::to_string_pretty(result).map_err(failed)? + "\n")
}
