//! What every report is made of: tables, lists of cases, and paragraphs.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::cases::{Cases, ListedCase};
use crate::grid::Grid;
use corefkit::Diagnostic;

/// How much of a result its page shows.
#[derive(Clone, Copy, Debug)]
pub struct PageOptions {
    /// The number of entries of a ranked list of errors or disputes.
    pub top: usize,
    /// Whether every document and every pair of annotators is listed, and not only the worst.
    pub lists_all: bool,
    /// Whether agreement is listed for each measure too.
    pub lists_metrics: bool,
}

impl PageOptions {
    /// The usual tables, with the first `top` entries of a ranked list.
    pub fn top(top: usize) -> Self {
        Self { top, lists_all: false, lists_metrics: false }
    }
}

/// A result that can be shown to people.
pub trait Report: serde::Serialize {
    /// Its tables and notes.
    fn page_with(&self, options: PageOptions) -> Page;

    /// Its usual tables and notes, with the first `top` entries of a ranked list.
    fn page(&self, top: usize) -> Page {
        self.page_with(PageOptions::top(top))
    }

    /// What was repaired or is doubtful.
    fn warnings(&self) -> &[Diagnostic];
}

/// One part of a page.
#[derive(Serialize, Deserialize)]
pub(crate) enum Section {
    Table(Grid),
    Cases(Cases),
    /// A paragraph.
    Note(String),
}

/// A section for the styles that have only tables and text.
pub(crate) enum TableOrNote<'a> {
    Table(Cow<'a, Grid>),
    Note(&'a str),
}

impl Section {
    pub fn table_or_note(&self) -> TableOrNote<'_> {
        match self {
            Self::Table(grid) => TableOrNote::Table(Cow::Borrowed(grid)),
            Self::Cases(cases) => TableOrNote::Table(Cow::Owned(cases.grid())),
            Self::Note(text) => TableOrNote::Note(text),
        }
    }
}

/// A report, before it is written in some style.
#[derive(Serialize, Deserialize)]
pub struct Page {
    /// Python's pickles of earlier versions have it under this name.
    #[serde(rename = "blocks")]
    pub(crate) sections: Vec<Section>,
    pub(crate) signature: String,
    /// How many cases of a list are shown.
    top: usize,
}

impl Page {
    pub(crate) fn new(signature: &str, top: usize) -> Self {
        Self { sections: Vec::new(), signature: signature.into(), top }
    }

    /// Adds the first few of `cases`, if there are any. The others are never made.
    pub(crate) fn add_cases(&mut self, title: &str, cases: impl ExactSizeIterator<Item = ListedCase>) {
        self.add_cases_with_table(title, cases, None);
    }

    /// The same. `as_table` has the first few, for the styles that have only tables.
    pub(crate) fn add_cases_with_table(
        &mut self,
        title: &str,
        cases: impl ExactSizeIterator<Item = ListedCase>,
        as_table: Option<Grid>,
    ) {
        let title = if cases.len() > self.top { format!("{title} (--top shows more)") } else { title.into() };
        let cases: Vec<ListedCase> = cases.take(self.top).collect();
        if !cases.is_empty() {
            self.sections.push(Section::Cases(Cases { title, cases, as_table }));
        }
    }

    pub(crate) fn add_table(&mut self, grid: Grid) {
        self.sections.push(Section::Table(grid));
    }

    pub(crate) fn add_table_if_it_has_rows(&mut self, grid: Grid) {
        if !grid.rows.is_empty() {
            self.add_table(grid);
        }
    }

    /// Adds a paragraph, unless it is empty.
    pub(crate) fn add_note(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.sections.push(Section::Note(text));
        }
    }
}
