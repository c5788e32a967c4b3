//! What the other corefkit crates share with the library. It is no part of the API, and any release may change it.

pub use crate::adjudicate::assembly::SUPPORT;
pub use crate::adjudicate::decisions::add_note;
pub use crate::align::documents::counterparts;
pub use crate::align::requirements::companions;
pub use crate::analysis::errors::mistakes::{DocumentMistakes, find_mistakes};
pub use crate::analysis::errors::projection::bits_each;
pub use crate::analysis::errors::study::check_settings;
pub use crate::diagnostic::phrases::{counted, grouped, listed, quoted, spaced, words};
pub use crate::disputes::annotations::AlignedAnnotations;
pub use crate::disputes::paired::check_annotators;
pub use crate::input_checks::{check_column_names, check_layers, check_names, check_read_options};
pub use crate::measure::ceaf::ceafe_pairs;
pub use crate::measure::ratio::PairedEntity;
pub use crate::model::accepted::Accepted;
pub use crate::model::text::unwrapped;
pub use crate::model::utf16::Utf16Offsets;
pub use crate::settings::signature::{VERSION, learning_signature, links_signature};
pub use crate::source::stored;

/// Every pair of `count` things, in the order that results list pairs: (0, 1), (0, 2), … (1, 2), …
pub fn all_pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    crate::math::all_pairs(count)
}
