//! The choice of how a page is written.

use crate::page::Page;
use crate::terminal::{self, Emphasis};
use crate::{csv, html_tables, latex, markdown};
use corefkit::choice;

choice! {
    /// A way to write a table for use elsewhere.
    pub enum Style {
        /// Comma-separated values.
        Csv = "csv",
        /// GitHub's Markdown.
        Markdown = "markdown",
        /// LaTeX, for the booktabs package.
        Latex = "latex",
        /// Plain HTML, to paste into a page.
        Html = "html",
    }
}

impl Page {
    /// For a terminal, with ANSI styles if `styled`.
    pub fn terminal(&self, styled: bool) -> String {
        terminal::write(self, if styled { Emphasis::ANSI } else { Emphasis::NONE })
    }

    /// For a spreadsheet or a paper.
    pub fn write(&self, style: Style) -> String {
        match style {
            Style::Csv => csv::write(self),
            Style::Markdown => markdown::write(self),
            Style::Latex => latex::write(self),
            Style::Html => html_tables::write(self),
        }
    }
}
