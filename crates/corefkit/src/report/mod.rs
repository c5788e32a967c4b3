//! Results as people read them. A result becomes a [`Page`], which is written in any [`Style`].

mod adjudication;
mod agreement;
mod audit;
mod compare;
mod describe;
mod errors;
mod groups;
pub(crate) mod html;
mod html_tables;
mod page;
mod resolution;
mod score;
mod terminal;
mod text_tables;

pub use html::{SCRIPT, STYLE};
pub(crate) use page::bracketed;
pub use page::{Page, Report, Style};
pub use terminal::printable;
pub(crate) use text_tables::inert;
