//! The last column: the items that a row was read with, and between them those that are added.

use std::borrow::Cow;

use super::cells;
use super::given_row::{GivenRow, NO_SPACE};
use crate::format::notation::{Note, encode};
use crate::write::losses::{Feature, Losses};
use crate::write::strings::split_list;

/// The items that the validator allows only once in a row.
const UNIQUE: [&str; 8] = ["SpaceAfter=", "Lang=", "Translit=", "LTranslit=", "Gloss=", "LId=", "LDeriv=", "Ref="];

/// The cell of one row at a time.
#[derive(Default)]
pub(super) struct Misc<'a> {
    /// The valid items that the row was read with, with `|` between them. Nearly always that is its cell as it is.
    given: Cow<'a, str>,
    /// Whether [`NO_SPACE`] is one of them.
    forbids_space: bool,
    added: Vec<Cow<'a, str>>,
}

impl<'a> Misc<'a> {
    /// Begins a cell with the valid items of `row`.
    #[inline]
    pub fn begin(&mut self, row: &GivenRow<'a>, losses: &mut Losses) {
        self.given = row.misc.into();
        self.forbids_space = false;
        let mut checker = ItemChecker::default();
        for item in items(row.misc) {
            let is_valid = !item.is_empty() && checker.admits(item) && (row.is_plain() || cells::is_text(item));
            if !is_valid {
                self.repair(row.misc, losses);
                return;
            }
            self.forbids_space |= item == NO_SPACE;
        }
    }

    #[cold]
    fn repair(&mut self, cell: &str, losses: &mut Losses) {
        let mut checker = ItemChecker::default();
        let mut repaired = Vec::new();
        for item in items(cell).filter(|item| !item.is_empty()) {
            let is_admitted = checker.admits(item);
            if !is_admitted || !cells::is_text(item) {
                losses.add(Feature::Invalid, 1);
            }
            if is_admitted {
                repaired.push(cells::as_text(item));
            }
        }
        self.set_given(repaired.join("|"));
    }

    fn set_given(&mut self, cell: String) {
        self.forbids_space = items(&cell).any(|item| item == NO_SPACE);
        self.given = cell.into();
    }

    pub fn has_space_after(&self) -> bool {
        !self.forbids_space
    }

    pub fn allow_space_after(&mut self, losses: &mut Losses) {
        self.remove(|item| item.starts_with(NO_SPACE), losses);
    }

    pub fn remove_entities(&mut self, losses: &mut Losses) {
        self.remove(|item| ["Entity=", "Bridge=", "SplitAnte="].iter().any(|key| item.starts_with(key)), losses);
    }

    fn remove(&mut self, is_invalid: impl Fn(&str) -> bool, losses: &mut Losses) {
        let invalid_count = items(&self.given).filter(|item| is_invalid(item)).count();
        if invalid_count > 0 {
            losses.add(Feature::Invalid, invalid_count);
            let kept: Vec<&str> = items(&self.given).filter(|item| !is_invalid(item)).collect();
            self.set_given(kept.join("|"));
        }
    }

    pub fn add(&mut self, item: &'a str) {
        self.added.push(item.into());
    }

    /// Adds a note with a list of `values`, unless the row has it from when it was first written.
    #[cold]
    pub fn note(&mut self, note: Note, values: &[&str]) {
        if items(&self.given).any(|item| item.starts_with(note.key())) {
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

    /// Appends the cell and ends the line.
    #[inline]
    pub fn end(&mut self, out: &mut String) {
        if !self.added.is_empty() {
            self.push_merged(out);
        } else if self.given.is_empty() {
            out.push('_');
        } else {
            out.push_str(&self.given);
        }
        out.push('\n');
    }

    /// The given items keep their order. If that is alphabetical, so is the whole cell.
    fn push_merged(&mut self, out: &mut String) {
        self.added.sort_unstable();
        let mut given = items(&self.given).peekable();
        for added in &self.added {
            while let Some(earlier) = given.next_if(|&given| given < &**added) {
                push_item(earlier, out);
            }
            push_item(added, out);
        }
        for later in given {
            push_item(later, out);
        }
        // The last item needs no divider.
        out.pop();
        self.added.clear();
    }
}

#[inline]
fn items(cell: &str) -> impl Iterator<Item = &str> {
    split_list(cell, b'|')
}

fn push_item(item: &str, out: &mut String) {
    out.push_str(item);
    out.push('|');
}

/// Goes through the items of one cell, and refuses those that are repeated or misspelled.
#[derive(Default)]
struct ItemChecker {
    /// Whether the cell has had each of the [`UNIQUE`] items.
    has_had: [bool; UNIQUE.len()],
}

impl ItemChecker {
    #[inline]
    fn admits(&mut self, item: &str) -> bool {
        let Some(key) = UNIQUE.iter().position(|key| item.starts_with(key)) else {
            return item != "NoSpaceAfter=Yes";
        };
        let is_repeated = self.has_had[key];
        self.has_had[key] = true;
        let is_misspelled = item.starts_with("SpaceAfter=") && item != NO_SPACE;
        !is_repeated && !is_misspelled
    }
}
