//! The name of an item, which is the same in every run.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Without digits and vowels, no spreadsheet takes an id for a number, a date or a word.
const LETTERS: &[u8; 16] = b"bcdfghjklmnprstv";
const LENGTH: u32 = 14;
const BITS_PER_LETTER: u32 = 4;

/// Names an item by its document, its topic and its mention. It changes if that mention moves in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ItemId(u64);

impl ItemId {
    /// Sheets store ids, so this is a hash that no release changes: FNV-1a.
    pub(super) fn new(description: &str) -> Self {
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        for byte in description.bytes() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        let bits = LENGTH * BITS_PER_LETTER;
        Self((hash ^ (hash >> bits)) & ((1 << bits) - 1))
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in 0..LENGTH {
            let digit = (self.0 >> (place * BITS_PER_LETTER)) as usize % LETTERS.len();
            formatter.write_char(LETTERS[digit].into())?;
        }
        Ok(())
    }
}

impl FromStr for ItemId {
    type Err = &'static str;

    /// Case does not matter, since a spreadsheet may begin a cell with a capital.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const PROBLEM: &str = "this is not the id of an item";

        if text.len() != LENGTH as usize {
            return Err(PROBLEM);
        }
        let mut number = 0;
        for letter in text.bytes().rev() {
            let digit = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter)).ok_or(PROBLEM)?;
            number = (number << BITS_PER_LETTER) | digit as u64;
        }
        Ok(Self(number))
    }
}

impl TryFrom<String> for ItemId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<ItemId> for String {
    fn from(id: ItemId) -> Self {
        id.to_string()
    }
}
