//! Pending.

/// If `files` are a project export, keeps only its annotations, and says whose each is and of which document.
pub(super) fn select(_files: &mut Vec<crate::source::File>) {}
