//! Lists of places in the texts, such as the costliest errors.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Grid};
use corefkit::align::Quote;

/// A place in a text, with some lines about it.
#[derive(Serialize, Deserialize)]
pub(crate) struct ListedCase {
    pub heading: String,
    pub quote: Quote,
    pub lines: Vec<CaseLine>,
}

/// One thing that is said of a case.
#[derive(Serialize, Deserialize)]
pub(crate) struct CaseLine {
    /// Whom it is about, or nothing.
    pub label: String,
    pub text: String,
    pub other_place: Option<Quote>,
}

impl ListedCase {
    /// A case without lines yet.
    pub fn new(heading: String, quote: &Quote) -> Self {
        Self { heading, quote: quote.clone(), lines: Vec::new() }
    }

    pub fn add_line(&mut self, label: impl Into<String>, text: impl Into<String>, other_place: Option<&Quote>) {
        self.lines.push(CaseLine { label: label.into(), text: text.into(), other_place: other_place.cloned() });
    }
}

/// The most important cases of a list, in order.
#[derive(Serialize, Deserialize)]
pub(crate) struct Cases {
    pub title: String,
    pub cases: Vec<ListedCase>,
    /// The same for the styles that have only tables, if the usual columns do not suit.
    #[serde(default)]
    pub as_table: Option<Grid>,
}

impl Cases {
    /// As a table. Usually that has a row for each line.
    pub fn grid(&self) -> Grid {
        if let Some(grid) = &self.as_table {
            return grid.clone().titled(&self.title);
        }
        let mut grid = Grid::new(["#", "Kind", "Context", "Who", "Reading", "Its context"]).titled(&self.title);
        for (case, number) in self.cases.iter().zip(1..) {
            for CaseLine { label, text, other_place } in &case.lines {
                grid.add_row(vec![
                    Cell::Count(number),
                    Cell::from(&case.heading),
                    bracketed(&case.quote).into(),
                    label.into(),
                    text.into(),
                    other_place.as_ref().map_or(String::new(), bracketed).into(),
                ]);
            }
        }
        grid
    }
}

/// A quote on one line, with its mention in brackets.
pub fn bracketed(quote: &Quote) -> String {
    format!("{}[{}]{}", quote.before, quote.text, quote.after)
}

/// Where a quote's mention begins, counted from 1.
pub(crate) fn word_number(quote: &Quote) -> u32 {
    let [first, _last] = quote.nodes;
    first + 1
}

/// As in `story, word 7`. The only document of a result is not named.
pub(crate) fn whereabouts(quote: &Quote, document: &str, document_count: usize) -> String {
    let word = word_number(quote);
    if document_count > 1 { format!("{document}, word {word}") } else { format!("word {word}") }
}
