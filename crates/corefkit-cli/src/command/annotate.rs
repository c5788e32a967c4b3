//! `corefkit annotate`

use std::ffi::OsString;

use corefkit::{Result, job};

use crate::console::Console;
use crate::{editor, inputs};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example: corefkit annotate story.txt -o story.jsonl")]
pub struct Annotate {
    /// One text or annotation to annotate, or several annotations to adjudicate; none is ever changed
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
    #[command(flatten)]
    gold: job::GoldOptions,
}

impl Annotate {
    pub fn run(self, console: &Console) -> Result<()> {
        self.gold.edit(&inputs::open(&self.inputs)?, console, |editor| editor::serve(editor, self.port, console))
    }
}
