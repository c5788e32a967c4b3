//! Results as people read them. A result becomes a [`Page`], which is written in any [`Style`].
//!
//! The hidden modules `html`, `view` and `web` serve the other corefkit crates. They are no part of the API, and panic
//! if a precondition that they state is broken.

// What a page is made of.
mod cases;
mod grid;
mod page;
#[doc(hidden)]
pub mod view;
mod wording;

// The ways to write one.
mod csv;
#[doc(hidden)]
pub mod html;
mod html_tables;
mod latex;
mod markdown;
mod style;
mod terminal;
#[doc(hidden)]
pub mod web;

// The page of each result.
mod adjudication;
mod agreement;
mod audit;
mod check;
mod compare;
mod conversion;
mod errors;
mod groups;
mod resolution;
mod review;
mod score;
mod stats;

pub use cases::bracketed;
pub use page::{Page, PageOptions, Report};
pub use style::Style;
pub use wording::printable;

pub use self::csv::inert;
