//! Puts annotations of the same texts side by side: documents, then tokens, then mentions.
//!
//! [`pair_documents`] finds which documents belong together. [`align_tokens`] places any number of
//! annotations of one document in one set of coordinates, each as a [`Side`]. An [`Alignment`] then
//! matches the mentions of two sides, and holds the table from which the measures are computed.

mod acts;
mod characters;
mod coordinates;
mod documents;
mod grid;
mod heads;
mod lengths;
mod linking;
mod matching;
mod mentions;
mod names;
mod node_map;
mod plausibility;
mod quote;
mod readings;
mod side;
mod splitting;
mod tokenisations;
mod tokens;
mod traits;

pub use acts::{ComparedMention, LinkClass};
pub(crate) use characters::letters;
pub use documents::pair_documents;
pub(crate) use documents::{check_unanswered, counterparts};
pub(crate) use heads::first_word_warning;
pub use linking::{Linking, Partition};
pub(crate) use matching::{ScoredMentions, overlapping};
pub use mentions::Alignment;
pub(crate) use plausibility::{Plausibility, Roles};
pub use quote::Quote;
pub use side::Side;
pub(crate) use splitting::SplitText;
pub use tokens::align_tokens;
pub use traits::{Traits, describe};

pub use crate::settings::Wanted;
