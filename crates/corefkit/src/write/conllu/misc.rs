//! The last column: the items that a row was read with, and between them those that are added.

use std::borrow::Cow;

use super::cells;
use super::source::NO_SPACE;
use crate::format::notation::{Note, encode};
use crate::write::losses::{Feature, Losses};

/// The items that the validator allows only once in a row.
const UNIQUE: [&str; 8] = ["SpaceAfter=", "Lang=", "Translit=", "LTranslit=", "Gloss=", "LId=", "LDeriv=", "Ref="];

/// The cell of one row at a time.
#[derive(Default)]
pub(super) struct Misc<'a> {
    given: Vec<Cow<'a, str>>,
    added: Vec<Cow<'a, str>>,
}

impl<'a> Misc<'a> {
    /// Begins a cell with the valid items of `given`.
    #[inline]
    pub fn begin(&mut self, given: &'a str, losses: &mut Losses) {
        if given.is_empty() {
            return;
        }
        let mut is_used = [false; UNIQUE.len()];
        for item in given.split(['|']).filter(|item| !item.is_empty()) {
            let is_repeated = match UNIQUE.iter().position(|key| item.starts_with(key)) {
                Some(key) => std::mem::replace(&mut is_used[key], true),
                None => false,
            };
            let is_misspelled = item.starts_with("SpaceAfter=") && item != NO_SPACE || item == "NoSpaceAfter=Yes";
            if is_repeated || is_misspelled {
                losses.add(Feature::Invalid, 1);
                continue;
            }
            let valid = cells::as_text(item);
            losses.add(Feature::Invalid, usize::from(matches!(valid, Cow::Owned(_))));
            self.given.push(valid);
        }
    }

    pub fn has_space_after(&self) -> bool {
        !self.given.iter().any(|item| item == NO_SPACE)
    }

    pub fn allow_space_after(&mut self, losses: &mut Losses) {
        self.remove(&[NO_SPACE], losses);
    }

    pub fn remove_entities(&mut self, losses: &mut Losses) {
        self.remove(&["Entity=", "Bridge=", "SplitAnte="], losses);
    }

    fn remove(&mut self, starts: &[&str], losses: &mut Losses) {
        let count = self.given.len();
        self.given.retain(|item| !starts.iter().any(|start| item.starts_with(start)));
        losses.add(Feature::Invalid, count - self.given.len());
    }

    pub fn add(&mut self, item: &'a str) {
        self.added.push(item.into());
    }

    /// Adds a note with a list of `values`, unless the row has it from when it was first written.
    #[cold]
    pub fn note(&mut self, note: Note, values: &[&str]) {
        if self.given.iter().any(|item| item.starts_with(note.key())) {
            return;
        }
        let mut item = String::from(note.key());
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                item.push(',');
            }
            encode(value, ",", &mut item);
        }
        self.added.push(item.into());
    }

    /// Appends the cell and ends the line. If the given items are in alphabetical order, all are.
    #[inline]
    pub fn end(&mut self, out: &mut String) {
        if self.given.is_empty() && self.added.is_empty() {
            return out.push_str("_\n");
        }
        self.added.sort_unstable();
        let mut given = self.given.drain(..).peekable();
        for added in self.added.drain(..) {
            while let Some(earlier) = given.next_if(|given| *given < added) {
                push_item(&earlier, out);
            }
            push_item(&added, out);
        }
        for later in given {
            push_item(&later, out);
        }
        out.pop();
        out.push('\n');
    }
}

fn push_item(item: &str, out: &mut String) {
    out.push_str(item);
    out.push('|');
}
