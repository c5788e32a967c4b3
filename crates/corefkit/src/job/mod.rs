//! Each command as a whole: its options, and the way from its inputs to its result.
//!
//! The command line parses these structs from arguments, and Python from keywords, so both mean the same.

mod adjudicate;
mod agree;
mod annotate;
mod audit;
mod compare;
mod convert;
mod decisions_file;
mod describe;
mod destination;
mod errors;
mod gold;
mod html;
#[allow(clippy::module_inception)]
mod job;
pub mod options;
mod reading;
mod resolve;
mod score;
mod sheet;

pub use adjudicate::Adjudicate;
pub use agree::Agree;
pub use annotate::{Change, Editor, Screen};
pub use audit::Audit;
pub use compare::Compare;
pub use convert::Convert;
pub use describe::{Check, Stats};
pub use destination::Destination;
pub use errors::Errors;
pub use gold::GoldOptions;
pub use html::Html;
pub use job::Job;
pub use reading::KeyAndResponses;
pub use resolve::Resolve;
pub use score::Score;
