//! The page on which several annotations become one gold standard.

mod editor;
mod messages;

pub use editor::open;
