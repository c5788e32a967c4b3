//! Checks that need several inputs, or the inputs and the options that they were read with.

mod together;
mod unused;

pub use together::{check_layers, check_names};
pub use unused::{check_column_names, check_read_options};
