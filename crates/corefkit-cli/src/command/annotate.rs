//! `corefkit annotate`

use std::ffi::OsString;

use corefkit::{Diagnostic, Result};
use corefkit_commands::spelling::with_flags;

use crate::console::Console;
use crate::inputs;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example: corefkit annotate story.txt -o story.jsonl")]
pub struct Annotate {
    /// One text to annotate, one annotation to correct, or several annotations to adjudicate; inputs are never changed
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
    #[command(flatten)]
    job: corefkit_commands::AnnotateOptions,
}

impl Annotate {
    pub fn run(self, console: &Console) -> Result<()> {
        let inputs = inputs::open(&self.inputs)?;
        corefkit_editor::annotate(&self.job, &inputs, self.port, console, |url, warnings| greet(url, warnings, console))
            .map_err(with_flags)
    }
}

fn greet(url: &str, warnings: &[Diagnostic], console: &Console) -> Result<()> {
    console.warn(warnings);
    console.print(format!("{url}\nOpen that in a browser. Every change is saved at once; Ctrl-C ends.\n").as_bytes())
}
