//! Results as people read them. A result becomes a [`Page`], which is written in any [`Style`].

mod agreement;
mod compare;
mod describe;
mod groups;
mod html_tables;
mod page;
mod score;
mod terminal;
mod text_tables;

pub use page::{Page, Report, Style};
pub use terminal::printable;
