//! From paths and archives to text with line numbers.

mod archive;
mod input;
mod memory;
pub(crate) mod stored;
mod text;

pub use input::Input;
pub(crate) use input::{File, Files, stem};
pub use memory::SpanList;
pub(crate) use text::{Source, offset_in};
