//! Errors and warnings: what is wrong, where, and what to do about it.

mod code;
mod options;
pub mod phrases;
mod problem;

pub use code::Code;
pub use options::{NamedOption, OptionSpelling, respell_options};
pub(crate) use phrases::{counted, grouped, listed, quoted};
pub use problem::{Diagnostic, Error, Excerpt, Place, Result};
