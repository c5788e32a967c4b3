//! What every report is made of: tables, lists of cases, and paragraphs.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::cases::{Case, Cases};
use super::grid::Grid;
use crate::Diagnostic;

/// A result that can be shown to people.
pub trait Report: serde::Serialize {
    /// Its tables and notes. Of a ranked list, the first `top` entries are shown.
    fn page(&self, top: usize) -> Page;

    /// What was repaired or is doubtful.
    fn warnings(&self) -> &[Diagnostic];
}

/// One part of a page.
#[derive(Serialize, Deserialize)]
pub(super) enum Block {
    Table(Grid),
    Cases(Cases),
    /// A paragraph.
    Note(String),
}

/// A block for the styles that have only tables and text.
pub(super) enum TableOrNote<'a> {
    Table(Cow<'a, Grid>),
    Note(&'a str),
}

impl Block {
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
    pub(super) blocks: Vec<Block>,
    pub(super) signature: String,
    /// How many cases of a list are shown.
    top: usize,
}

impl Page {
    pub(super) fn new(signature: &str, top: usize) -> Self {
        Self { blocks: Vec::new(), signature: signature.into(), top }
    }

    /// Adds the first few of `cases`, if there are any. The others are never made.
    pub(super) fn add_cases(&mut self, title: &str, cases: impl ExactSizeIterator<Item = Case>) {
        let title = if cases.len() > self.top { format!("{title} (--top shows more)") } else { title.into() };
        let cases: Vec<Case> = cases.take(self.top).collect();
        if !cases.is_empty() {
            self.blocks.push(Block::Cases(Cases { title, cases }));
        }
    }

    pub(super) fn add_table(&mut self, grid: Grid) {
        self.blocks.push(Block::Table(grid));
    }

    pub(super) fn add_table_if_it_has_rows(&mut self, grid: Grid) {
        if !grid.rows.is_empty() {
            self.add_table(grid);
        }
    }

    /// Adds a paragraph, unless it is empty.
    pub(super) fn add_note(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.blocks.push(Block::Note(text));
        }
    }
}
