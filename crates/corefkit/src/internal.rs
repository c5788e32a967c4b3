//! What the other corefkit crates share with the library. It is no part of the API, and any release may change it.

pub use crate::adjudicate::assembly::SUPPORT;
pub use crate::adjudicate::result::costliest_first;
pub use crate::analysis::errors::projection::bits_each;
pub use crate::diagnostic::phrases::{counted, grouped, listed, quoted, words};
pub use crate::input_checks::{check_column_names, check_layers, check_names, check_read_options};
pub use crate::measure::ceaf::ceafe_pairs;
pub use crate::measure::ratio::PairedEntity;
pub use crate::settings::signature::{VERSION, links_signature};
pub use crate::source::stored;
