//! The commands: one file each.

mod agree;
mod compat;
mod completions;
mod score;

use corefkit::Result;

use crate::console::Console;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Score a response against a key, by every measure
    Score(Box<score::Score>),
    /// Measure how far annotators agree, and show where they differ
    Agree(Box<agree::Agree>),
    /// Take the arguments and give the output of an official scorer
    #[command(subcommand)]
    Compat(compat::Compat),
    /// Print a script that makes a shell complete commands and options
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<()> {
        match self {
            Self::Score(command) => command.run(console),
            Self::Agree(command) => command.run(console),
            Self::Compat(command) => command.run(console),
            Self::Completions(command) => command.run(console),
        }
    }
}
