//! The choice of how a result is printed.

use std::ffi::OsString;
use std::mem::ManuallyDrop;

use corefkit::{Code, Diagnostic, Result};
use corefkit_commands::options::choices;
use corefkit_commands::{DEFAULT_TOP, Job};
use corefkit_report::{PageOptions, Report, Style};

use crate::console::Console;
use crate::inputs;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print JSON instead of tables; scores are unrounded fractions, not percentages
    #[arg(long)]
    json: bool,
    /// Print the tables for a spreadsheet or a paper
    #[arg(long, value_name = "STYLE", conflicts_with = "json", value_parser = choices::<Style>())]
    table: Option<Style>,
    /// How many errors, disagreements, findings or mentions to list; --json ignores this [default: 10]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

/// Makes `--top` an error, for a command whose result has no ranked list.
pub fn without_ranking(top: clap::Arg) -> clap::Arg {
    top.hide(true).value_parser(refuse_top)
}

fn refuse_top(_value: &str) -> Result<usize, &'static str> {
    Err("this command shows no ranked list")
}

impl Output {
    /// Runs `job` on the inputs that `arguments` name, and shows what it gives.
    pub fn run<'a, J: Job>(
        &self,
        job: &J,
        arguments: impl IntoIterator<Item = &'a OsString>,
        console: &Console,
    ) -> Result<ManuallyDrop<J::Output>> {
        let inputs = inputs::open(arguments)?;
        // The result is never dropped: the process is about to end, which frees a large one far sooner.
        let result = ManuallyDrop::new(job.run(&inputs, console)?);
        console.warn(result.warnings());
        let options = job.page_options(self.top.unwrap_or(DEFAULT_TOP));
        console.print(self.render(&*result, options, console)?.as_bytes())?;
        Ok(result)
    }

    fn render(&self, result: &impl Report, options: PageOptions, console: &Console) -> Result<String> {
        if self.json {
            return json(result);
        }
        let page = result.page_with(options);
        match self.table {
            Some(style) => Ok(page.write(style)),
            None => Ok(page.terminal(console.is_styled())),
        }
    }
}

fn json(result: &impl Report) -> Result<String> {
    match serde_json::to_string_pretty(result) {
        Ok(text) => Ok(text + "\n"),
        Err(error) => Err(Diagnostic::new(Code::Io, format!("cannot write JSON: {error}")).into()),
    }
}
