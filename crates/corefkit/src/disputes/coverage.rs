//! The parts of each document on which the annotators have a say.

use super::range::Range;

/// The parts of each document on which the annotators have a say.
///
/// By default that is all of it, apart from any long stretch that one of them has plainly not done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    /// The only part whose mentions count.
    pub range: Option<Range>,
    /// Whether every annotation is taken for finished, even where it has nothing in a long stretch.
    pub is_finished: bool,
}
