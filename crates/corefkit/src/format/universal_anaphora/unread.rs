//! Tells the user what was left out of a document.

use super::cells::{DISCOURSE_DEIXIS, NOM_SEM, openers};
use crate::diagnostic::counted;
use crate::source::Source;
use crate::{Code, Log};

/// What a document has that is not read, with the text of each place.
#[derive(Default)]
pub(super) struct Unread<'a> {
    /// Markables of discourse deixis. They form a second set of entities, and a document has room for only one.
    deixis: Vec<&'a str>,
    /// Filled cells after the last column that is known.
    further_cells: Vec<&'a str>,
    /// Openers that say more about a markable which the column of identity does not have.
    pub stray_openers: Vec<&'a str>,
    /// Values of `Min` that give no words.
    pub minimal_spans: Vec<&'a str>,
}

impl<'a> Unread<'a> {
    /// Notes what a row has in the columns that are not read.
    pub fn note_cells(&mut self, cells: &[&'a str]) {
        if let Some(cell) = cells.get(DISCOURSE_DEIXIS) {
            self.deixis.extend(openers(cell));
        }
        for &cell in cells.iter().skip(NOM_SEM + 1) {
            if !matches!(cell, "_" | "") {
                self.further_cells.push(cell);
            }
        }
    }

    /// Gives one warning for each kind, at its first place.
    pub fn report(&self, source: &Source, log: &mut Log) {
        let kinds = [
            (&self.deixis, "markable", "of discourse deixis", "to score them, put column 13 in the place of column 11"),
            (&self.further_cells, "cell", "after column 15", "write attributes in column 11, 14 or 15"),
            (&self.stray_openers, "item", "about a markable that column 11 lacks", "correct its `MarkableID`"),
            (&self.minimal_spans, "minimal span", "outside the text", "count `Min` in the document's words, from 1"),
        ];
        for (places, noun, description, remedy) in kinds {
            if let Some(first) = places.first() {
                let message = format!("{} {description} left out", counted(places.len(), noun));
                log.warn(source.problem(Code::Ignored, first, message).remedy(remedy));
            }
        }
    }
}
