//! What every report is made of: tables and lines of text.

use super::{terminal, text_tables};
use crate::choice::choice;
use crate::diagnostic::grouped;

choice! {
    /// A way to write a table for use elsewhere.
    pub enum Style {
        /// Comma-separated values.
        Csv = "csv",
        /// GitHub's Markdown.
        Markdown = "markdown",
        /// LaTeX, for the booktabs package.
        Latex = "latex",
    }
}

/// A result that can be shown to people.
pub trait Report: serde::Serialize {
    /// Its tables and notes.
    fn page(&self) -> Page;
}

/// One value in a table.
#[derive(Clone, Debug)]
pub(super) enum Cell {
    /// It may come from the input, so every style escapes it.
    Text(String),
    Count(usize),
    /// A fraction, shown as a percentage.
    Percent(f64),
    /// The same, where it rests on 0/0.
    Marked(f64),
    /// A value that is undefined.
    Undefined,
    /// No value belongs here.
    Blank,
}

impl Cell {
    pub fn percent(fraction: Option<f64>) -> Self {
        fraction.map_or(Self::Undefined, Self::Percent)
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    /// The cell as a person reads it, not escaped.
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Count(count) => grouped(*count),
            Self::Percent(fraction) => percent(*fraction),
            Self::Marked(fraction) => format!("{}*", percent(*fraction)),
            Self::Undefined => "n/a".into(),
            Self::Blank => String::new(),
        }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

/// A fraction as a percentage with two decimals, and no sign on a zero.
pub(super) fn percent(fraction: f64) -> String {
    format!("{:.2}", if fraction.abs() < 5e-5 { 0.0 } else { 100.0 * fraction })
}

pub(super) struct Grid {
    pub title: Option<String>,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The row that holds the headline figure.
    pub headline: Option<usize>,
}

impl Grid {
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let (header, rows) = (header.into_iter().map(Into::into).collect(), rows.into_iter().collect());
        Self { title: None, header, rows, headline: None }
    }

    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Whether each column is text, which is set left, or numbers, which are set right.
    pub fn text_columns(&self) -> Vec<bool> {
        (0..self.header.len()).map(|column| self.rows.iter().any(|row| row[column].is_text())).collect()
    }
}

pub(super) enum Block {
    Table(Grid),
    /// A paragraph.
    Note(String),
}

/// A report, before it is written in some style.
pub struct Page {
    pub(super) blocks: Vec<Block>,
    pub(super) signature: String,
}

impl Page {
    pub(super) fn new(signature: &str) -> Self {
        Self { blocks: Vec::new(), signature: signature.into() }
    }

    pub(super) fn table(&mut self, grid: Grid) {
        self.blocks.push(Block::Table(grid));
    }

    pub(super) fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    /// For a terminal, with ANSI styles if `styled`.
    pub fn terminal(&self, styled: bool) -> String {
        terminal::write(self, styled)
    }

    /// For a spreadsheet or a paper.
    pub fn write(&self, style: Style) -> String {
        match style {
            Style::Csv => text_tables::csv(self),
            Style::Markdown => text_tables::markdown(self),
            Style::Latex => text_tables::latex(self),
        }
    }
}
