//! Refuses pairings that could be made, but would be guesses or leave out what was meant to count.

mod mentions;
mod parts;
mod skipped_files;
mod versions;

pub(super) use mentions::check_order;
pub(crate) use mentions::check_unanswered;
pub(super) use parts::check_parts;
pub(super) use skipped_files::check_skipped_files;
pub(super) use versions::{check_texts, check_versions};
