//! Each command as a whole: its options, and the way from its inputs to its result.
//!
//! The command line parses these structs from arguments, and Python from keywords, so both mean the same.

mod adjudicate;
mod agree;
mod annotate;
mod audit;
mod compare;
mod convert;
mod describe;
mod destination;
mod errors;
mod html;
mod resolve;
mod score;
mod sheet;

pub use adjudicate::{Adjudicate, GoldOptions};
pub use agree::Agree;
pub use annotate::{Change, Editor, Screen};
pub use audit::Audit;
pub use compare::Compare;
pub use convert::Convert;
pub use describe::{Check, Stats};
pub use destination::Destination;
pub use errors::Errors;
pub use html::Html;
pub use resolve::Resolve;
pub use score::Score;

use crate::report::Report;
use crate::{Input, Monitor, Result};

/// A command with its options.
pub trait Job {
    /// What it gives.
    type Output: Report;

    /// Reads `inputs`, in the order that the command takes them, and does the work.
    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Self::Output>;
}

impl crate::options::InputOptions {
    /// `result`, unless these options are strict and it has a warning.
    fn accept<R: Report>(&self, result: R) -> Result<R> {
        self.refuse(result.warnings()).map(|()| result)
    }
}
