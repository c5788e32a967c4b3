//! What every command has in common.

use crate::report::Report;
use crate::{Input, Monitor, Result};

/// A command with its options.
pub trait Job {
    /// What it gives.
    type Output: Report;

    /// Reads `inputs`, in the order that the command takes them, and does the work.
    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Self::Output>;
}
