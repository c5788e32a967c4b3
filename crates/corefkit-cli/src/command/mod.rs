//! The commands: one file each.

mod adjudicate;
mod agree;
mod annotate;
mod audit;
mod check;
mod compare;
mod compat;
mod completions;
mod convert;
mod errors;
mod ignored_seed;
mod resolve;
mod score;
mod stats;

use std::num::NonZeroUsize;

use clap::CommandFactory;
use corefkit::Result;

use crate::console::Console;

/// Measures how well coreference was resolved or annotated.
#[derive(clap::Parser)]
#[command(name = "corefkit", bin_name = "corefkit", version, max_term_width = 100, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// The number of threads; it never changes a result [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Running")]
    pub threads: Option<NonZeroUsize>,
}

const EXIT_STATUS: &str = "Exit status: 0 done, 1 bad input, 2 bad usage.";

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Score a response against a key, by every measure
    Score(Box<score::Score>),
    /// Show each error in context, and what fixing each kind would gain
    Errors(Box<errors::Errors>),
    /// Compare systems, with intervals, significance, and whether the measures concur
    Compare(Box<compare::Compare>),
    /// Measure how far annotators agree, and show where they differ
    Agree(Box<agree::Agree>),
    /// Make one gold standard from several annotations
    Adjudicate(Box<adjudicate::Adjudicate>),
    /// Annotate one input, or adjudicate several, in the browser
    Annotate(Box<annotate::Annotate>),
    /// Print the default guidelines file, to start a project's own from
    Guidelines,
    /// Put given mentions into entities, by rules or as a crude baseline
    Resolve(Box<resolve::Resolve>),
    /// Show how indulgent each measure is on a key
    Audit(Box<audit::Audit>),
    /// Write an annotation in another format
    Convert(Box<convert::Convert>),
    /// List every problem in an annotation, with its place
    Check(Box<check::Check>),
    /// Count words, mentions, entities and links
    Stats(Box<stats::Stats>),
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
            Self::Errors(command) => command.run(console),
            Self::Compare(command) => command.run(console),
            Self::Agree(command) => command.run(console),
            Self::Adjudicate(command) => command.run(console),
            Self::Annotate(command) => command.run(console),
            Self::Guidelines => console.print(corefkit::disputes::Guidelines::DEFAULT.as_bytes()),
            Self::Resolve(command) => command.run(console),
            Self::Audit(command) => command.run(console),
            Self::Convert(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Stats(command) => command.run(console),
            Self::Compat(command) => command.run(console),
            Self::Completions(command) => command.run(Arguments::command(), console),
        }
    }
}
