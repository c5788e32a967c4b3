//! The commands: one file each.

mod completions;
mod score;

use corefkit::Result;

use crate::console::Console;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    Score(score::Score),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<()> {
        match self {
            Self::Score(command) => command.run(console),
            Self::Completions(command) => command.run(console),
        }
    }
}
