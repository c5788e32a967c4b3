//! Writing files so that no input and nobody's work is lost.

mod inputs_guard;
mod lock;
pub mod receipt;
mod save;

pub use inputs_guard::check_not_an_input;
pub use lock::lock_file;
pub use receipt::{Existing, Replaces};
pub(crate) use save::save_bytes;
pub use save::{cannot_write, keep_copies, save};
