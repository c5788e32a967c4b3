//! Where work is kept. The journal is the record, and the output follows from it.

mod journal;
mod known_outputs;
mod lock;
mod output;
mod record;
mod released;
mod replay;

pub use journal::{Journal, damaged};
pub use lock::Lock;
pub use output::{Delivery, OnForeignFiles, Output};
pub use record::{Bookmark, Record, Snapshot};
pub use released::DecidedWork;
pub use replay::{Replayed, StoredWork};
