//! The columns of a sheet, and the cells that say which item a row is about.

use corefkit::align::Quote;
use corefkit::disputes::QuotedDispute;
use corefkit_report::{bracketed, inert};

/// The titles of the columns that a person fills in.
pub(super) const FILLED: [&str; 3] = ["choice", "cause", "note"];

/// The titles of the columns that hold an [`ItemName`].
pub(super) const NAMING: [&str; 4] = ["document", "word", "kind", "context"];

/// The titles of the columns that only inform, and are not read again.
pub(super) const INFORMING: [&str; 2] = ["provisional", "rule"];

/// The last columns have this title, followed by a number from 1.
pub(super) const READING: &str = "reading ";

/// The cells that say which item a row is about, each as [`bare`] gives it.
///
/// The order of the fields is the order in which remarks on closed items are written.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ItemName {
    pub document: String,
    pub word: String,
    pub kind: String,
    pub context: String,
}

impl ItemName {
    pub fn new(item: &QuotedDispute) -> Self {
        Self {
            document: as_read_back(&item.document),
            word: as_read_back(&word_number(&item.mention).to_string()),
            kind: as_read_back(&item.kind.to_string()),
            context: as_read_back(&bracketed(&item.mention)),
        }
    }
}

/// Where a quote begins, counted from 1.
pub(super) fn word_number(quote: &Quote) -> u32 {
    let [first, _] = quote.nodes;
    first + 1
}

/// `text` as it is after being written to a cell and read again.
pub(super) fn as_read_back(text: &str) -> String {
    bare(&inert(text)).into()
}

/// A cell without spaces around it, and without the apostrophe that [`inert`] puts before what looks like a formula.
/// Some spreadsheets drop that apostrophe, and others keep it.
pub(super) fn bare(cell: &str) -> &str {
    cell.trim().trim_start_matches(['\'', ' '])
}
