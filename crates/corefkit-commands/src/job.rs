//! What every command has in common.

use corefkit::{Input, Monitor, Result};
use corefkit_report::{PageOptions, Report};

use crate::spelling::{Messages, with_flags};

/// How many entries of a ranked list the tables show, unless the user asks for another number.
pub const DEFAULT_TOP: usize = 10;

/// A command with its options.
pub trait Job {
    /// What it gives.
    type Output: Report + Messages;

    /// The command's own work. Callers use [`run`](Self::run), whose messages are ready to be shown.
    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Self::Output>;

    /// Reads `inputs`, in the order that the command takes them, and does the work.
    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Self::Output> {
        let mut output = self.work(inputs, monitor).map_err(with_flags)?;
        output.spell_flags();
        Ok(output)
    }

    /// What the tables show of the output under this command's options. Of a ranked list, that is the first `top`.
    fn page_options(&self, top: usize) -> PageOptions {
        PageOptions::top(top)
    }
}
