//! Each command as a whole: its options, and the way from its inputs to its result.
//!
//! The command line parses these structs from arguments, and Python from keywords, so both mean the same.

mod adjudicate;
mod agree;
mod annotate;
mod audit;
mod compare;
pub mod compat;
mod convert;
mod decisions_file;
mod describe;
mod destination;
mod errors;
pub mod files;
mod gold;
mod html;
mod incremental;
mod inputs;
mod job;
pub mod options;
mod resolve;
mod review;
mod score;
mod sheet;
pub mod spelling;

pub use adjudicate::Adjudicate;
pub use agree::Agree;
pub use annotate::{AnnotateInputs, AnnotateOptions};
pub use audit::Audit;
pub use compare::Compare;
pub use convert::Convert;
pub use decisions_file::{DecisionStore, guidelines_beside};
pub use describe::{Check, Stats};
pub use destination::{Destination, is_standard_output};
pub use errors::Errors;
pub use gold::GoldOptions;
pub use html::Html;
pub use inputs::{KeyAndResponses, read_all};
pub use job::{DEFAULT_TOP, Job};
pub use resolve::Resolve;
pub use review::Review;
pub use score::Score;
