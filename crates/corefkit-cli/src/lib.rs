//! The `corefkit` command line, as a library so that other programs can ship it.

mod command;
mod console;
mod diagnostics;
mod inputs;
mod interrupt;
mod output;
pub mod threads;

use std::ffi::OsString;
use std::mem::ManuallyDrop;

use clap::Parser;

use command::Arguments;
use console::Console;

/// Runs the command line whose words, the program's name first, are `arguments`. Gives the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(error) => {
            _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let console = Console::new();
    match run_in_pool(arguments, &console) {
        Ok(()) => 0,
        Err(error) => console.fail(&error),
    }
}

fn run_in_pool(arguments: Arguments, console: &Console) -> corefkit::Result<()> {
    // The pool is never dropped: ending the process stops the threads sooner than waking each to tell it so.
    let pool = ManuallyDrop::new(threads::pool(arguments.threads)?);
    pool.install(|| arguments.command.run(console))
}
