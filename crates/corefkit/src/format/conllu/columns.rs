//! The columns of CoNLL-U, counted from 0, under the names that its specification gives them.

pub(super) const ID: u32 = 0;
pub(super) const FORM: u32 = 1;
pub(super) const LEMMA: u32 = 2;
pub(super) const UPOS: u32 = 3;
pub(super) const XPOS: u32 = 4;
pub(super) const FEATS: u32 = 5;
pub(super) const HEAD: u32 = 6;
pub(super) const DEPREL: u32 = 7;
pub(super) const DEPS: u32 = 8;
pub(super) const MISC: u32 = 9;

pub(super) const COLUMN_COUNT: u32 = 10;

/// What HEAD has for a word without a parent.
pub(super) const NO_PARENT: u32 = 0;

/// So many digits cannot overflow a `u32`.
const MOST_DIGITS: usize = 9;

/// The number in ID or HEAD. Unlike `str::parse`, this takes no sign and needs no check for overflow.
#[inline]
pub(super) fn parse_number(cell: &str) -> Option<u32> {
    if cell.is_empty() || cell.len() > MOST_DIGITS {
        return None;
    }
    let mut number = 0;
    for byte in cell.bytes() {
        if !byte.is_ascii_digit() {
            return None;
        }
        number = number * 10 + u32::from(byte - b'0');
    }
    Some(number)
}
