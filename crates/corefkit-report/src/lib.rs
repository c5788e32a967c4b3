//! Results as people read them. A result becomes a [`Page`], which is written in any [`Style`].

// What a page is made of.
mod cases;
mod grid;
mod page;
pub mod view;
mod wording;

// The ways to write one.
mod csv;
pub mod html;
mod html_tables;
mod latex;
mod markdown;
mod style;
mod terminal;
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
mod score;
mod stats;

pub use cases::bracketed;
pub use page::{Page, PageOptions, Report};
pub use style::Style;
pub use wording::printable;

pub use self::csv::inert;
