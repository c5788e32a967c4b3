//! The texts that a page shows, with each side's mentions and the cases to look at.
//!
//! `messages` says what a page is sent. The other files build that.

mod messages;

// The sides and cases of each kind of result.
mod annotators;
mod systems;

// From those to a document's message.
mod column;
mod document;
mod positions;

pub use messages::{DocumentView, View, WordSpan};
