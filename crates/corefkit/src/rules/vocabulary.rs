//! Words as numbers, which are quick to compare.

use foldhash::HashMap;

use crate::Id;
use crate::id::id_type;

id_type! {
    /// A spelling. Those that differ only in case have the same id.
    pub(crate) struct SpellingId;
}

/// The spelling of an empty node.
const NO_SPELLING: SpellingId = SpellingId(0);

#[derive(Default)]
pub(super) struct Vocabulary<'a> {
    /// Saves lowering the case of a word each time that it occurs.
    as_written: HashMap<&'a str, SpellingId>,
    in_lower_case: HashMap<String, SpellingId>,
}

impl<'a> Vocabulary<'a> {
    /// The id of a word of the text.
    pub fn id(&mut self, word: &'a str) -> SpellingId {
        if word.is_empty() {
            return NO_SPELLING;
        }
        *self.as_written.entry(word).or_insert_with(|| {
            let unused = SpellingId::from_index(self.in_lower_case.len() + 1);
            *self.in_lower_case.entry(word.to_lowercase()).or_insert(unused)
        })
    }
}
