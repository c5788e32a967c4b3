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
mod review;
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
    /// Score a system's output (the response) against a gold annotation (the key)
    Score(Box<score::Score>),
    /// Show each error in context, and what fixing each kind would gain
    Errors(Box<errors::Errors>),
    /// Compare systems on one key, with confidence intervals and significance tests
    Compare(Box<compare::Compare>),
    /// Measure how far annotators agree, and show where they differ
    Agree(Box<agree::Agree>),
    /// Make one gold standard from several annotations
    Adjudicate(Box<adjudicate::Adjudicate>),
    /// Annotate one input, or adjudicate several, in the browser
    Annotate(Box<annotate::Annotate>),
    /// List likely slips in one annotation, the most doubtful first
    Review(Box<review::Review>),
    /// Print the default rules for settling disagreements, to edit and pass with --guidelines
    Guidelines,
    /// Resolve coreference among given mentions, by rules, by learning, or with a trivial baseline
    Resolve(Box<resolve::Resolve>),
    /// Show what trivial and damaged responses score on your key, under each measure
    Audit(Box<audit::Audit>),
    /// Write an annotation in another format
    Convert(Box<convert::Convert>),
    /// List every problem in an annotation, with its file and line
    Check(Box<check::Check>),
    /// Count words, mentions, entities and links
    Stats(Box<stats::Stats>),
    /// Stand in for an official scorer, with the same arguments and the same output
    #[command(subcommand)]
    Compat(compat::Compat),
    /// Print a tab-completion script for your shell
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
            Self::Review(command) => command.run(console),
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
