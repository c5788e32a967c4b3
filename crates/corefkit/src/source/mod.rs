//! From paths and archives to text with line numbers.

mod archive;
mod bounded;
pub(crate) mod comments;
mod file;
mod files;
mod input;
mod memory;
pub mod stored;
mod text;

pub(crate) use file::{File, stem};
pub(crate) use files::Files;
pub use input::Input;
pub use memory::SpanList;
pub(crate) use text::{Source, offset_in};
