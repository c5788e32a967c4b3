//! Writing files so that no input and nobody's work is lost.

mod inputs_guard;
pub mod receipt;
mod save;

pub use inputs_guard::check_not_an_input;
pub use receipt::{Existing, Replaces};
pub use save::{cannot_write, keep_copies, save};
