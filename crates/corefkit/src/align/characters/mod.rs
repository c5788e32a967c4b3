//! Aligns texts that are tokenised differently, or that differ.
//!
//! Word numbers are no guide then, but letters are. So the texts are merged into one sequence of letters, in which
//! what they have in common comes once. That is cut wherever any text has a word boundary. The pieces are the
//! *segments*, and every word of every text is a span of them:
//!
//! ```text
//! first text     I   can't                go
//! second text    I   ca    n't   really   go
//! segments       i | ca  | n't | really | go
//!                0   1     2     3        4
//! ```
//!
//! `can't` is the segments 1..3, and so are `ca n't`: a mention of either is the same mention. Only the second text has
//! segment 3, which therefore does not count inside a mention.
//!
//! [`spelling`] reduces a text to its letters, [`changes`] compares two such, [`merge`] adds one text after another to
//! the sequence, and [`segmentation`] cuts that.

mod changes;
mod merge;
mod segmentation;
mod spelling;

pub(super) use changes::changes_between;
pub(super) use segmentation::Segmentation;
pub(super) use spelling::Spelling;
pub(crate) use spelling::letters;
