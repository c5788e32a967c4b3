//! `corefkit annotate`

use std::ffi::OsString;

use corefkit::Result;

use corefkit_commands::spelling::with_flags;
use corefkit_editor::{Editor, Server, edit};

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
    gold: corefkit_commands::GoldOptions,
}

impl Annotate {
    pub fn run(self, console: &Console) -> Result<()> {
        edit(&self.gold, &inputs::open(&self.inputs)?, console, |editor| serve(editor, self.port, console))
            .map_err(with_flags)
    }
}

fn serve(editor: Editor, port: u16, console: &Console) -> Result<()> {
    let server = Server::bind(port)?;
    console.warn(&editor.warnings);
    let greeting = format!("{}\nOpen that in a browser. Every change is saved at once; Ctrl-C ends.\n", server.url());
    console.print(greeting.as_bytes())?;
    server.serve(editor, console);
    Ok(())
}
