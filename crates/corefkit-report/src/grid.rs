//! Tables, before they are written in some style.

use serde::{Deserialize, Serialize};

use crate::wording::{grouped, percent};

/// One value in a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Cell {
    /// It may come from the input, so every style escapes it.
    Text(String),
    Count(usize),
    /// A number, with this many decimals.
    Number(f64, usize),
    /// A fraction, shown as a percentage.
    Percent(f64),
    /// A percentage with a mark that a note explains.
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
            Self::Number(number, decimals) => format!("{number:.decimals$}"),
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

/// A table. Each row has a cell for each title in the header.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub title: Option<String>,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The row that holds the headline figure.
    pub headline: Option<usize>,
}

impl Grid {
    /// A table without rows yet.
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { title: None, header: header.into_iter().map(Into::into).collect(), rows: Vec::new(), headline: None }
    }

    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    pub fn add_column(&mut self, title: impl Into<String>) {
        debug_assert!(self.rows.is_empty(), "the header is complete before the first row");
        self.header.push(title.into());
    }

    pub fn add_columns(&mut self, titles: impl IntoIterator<Item = impl Into<String>>) {
        for title in titles {
            self.add_column(title);
        }
    }

    pub fn add_row(&mut self, cells: Vec<Cell>) {
        self.rows.push(cells);
    }

    /// Makes the row that is added next the headline.
    pub fn headline_follows(&mut self) {
        self.headline = Some(self.rows.len());
    }

    /// Whether each column is text, which is set left, or numbers, which are set right.
    pub fn text_columns(&self) -> Vec<bool> {
        (0..self.header.len()).map(|column| self.rows.iter().any(|row| row[column].is_text())).collect()
    }
}
