//! Finds a row by the id that it was read with. Ids may be in any order, or no numbers at all.

use std::ops::Range;

use foldhash::HashMap;

use super::given_row::GivenRow;
use super::tree::{RowId, rows_in};
use crate::IdVec;

/// The map keeps room for at least so many entries between sentences.
const KEPT_ROOM: usize = 256;

/// The numbers below this have at most two digits.
const SHORT_NUMBERS: usize = 100;

/// The ids of one sentence of the source at a time. Of rows with the same id, the last counts.
#[derive(Default)]
pub(super) struct GivenIds<'a> {
    /// The rows whose id is a [`short_number`], at that number. These are nearly all, and need no hashing.
    by_number: Vec<Option<RowId>>,
    others: HashMap<&'a str, RowId>,
}

impl<'a> GivenIds<'a> {
    /// Forgets the last sentence, and takes up the `rows` in `sentence`.
    pub fn index(&mut self, rows: &IdVec<RowId, GivenRow<'a>>, sentence: Range<RowId>) {
        self.by_number.clear();
        self.by_number.resize(SHORT_NUMBERS, None);
        // Clearing takes as long as the map is large, so one long sentence must not leave it so.
        let needed_last = self.others.len();
        self.others.clear();
        self.others.shrink_to(needed_last.max(KEPT_ROOM));
        for row in rows_in(sentence) {
            let id = rows[row].id;
            if let Some(number) = short_number(id) {
                self.by_number[number] = Some(row);
            } else {
                self.others.insert(id, row);
            }
        }
    }

    #[inline]
    pub fn find(&self, id: &str) -> Option<RowId> {
        match short_number(id) {
            Some(number) => self.by_number[number],
            None => self.others.get(id).copied(),
        }
    }
}

/// The value of an id from `1` to `99`. `07` has none, since it is another id than `7`.
#[inline]
fn short_number(id: &str) -> Option<usize> {
    let number = match *id.as_bytes() {
        [ones @ b'1'..=b'9'] => ones - b'0',
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => 10 * (tens - b'0') + (ones - b'0'),
        _ => return None,
    };
    Some(usize::from(number))
}
