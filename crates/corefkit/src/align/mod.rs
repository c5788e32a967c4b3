//! Puts annotations of the same texts side by side: documents, then tokens, then mentions.
//!
//! An [`AlignedCorpus`] does all three steps for a key and a response. They can also be taken one by one:
//!
//! 1. [`pair_documents`] finds which documents belong together.
//! 2. [`align_tokens`] places any number of annotations of one document in one set of coordinates, each as a [`Side`],
//!    and [`describe`] finds the heads and types of their mentions.
//! 3. An [`Alignment`] matches the mentions of two sides. Its [`Linking`] gives the [`table`] for the measures.
//!
//! A [`Revision`] is apart from these: it carries places from a text to a corrected version of it.

mod alignment;
mod characters;
mod compared;
mod coordinates;
mod corpus;
mod corpus_entities;
mod describer;
pub(crate) mod documents;
mod edges;
mod grid;
mod heads;
mod lengths;
mod linking;
mod matching;
mod names;
mod node_map;
mod partition;
mod plausibility;
mod quote;
mod readings;
pub(crate) mod requirements;
mod revision;
mod scope;
mod scored;
mod side;
mod splitting;
pub mod table;
mod tokenisations;
mod tokens;
mod traits;
mod zeros;

pub use alignment::Alignment;
pub(crate) use characters::letters;
pub use compared::{ComparedMention, ComparedMentionId, ComparedMentions, LinkClass};
pub use corpus::{AlignedCorpus, GrammarOptions};
pub use describer::describe;
pub use documents::pair_documents;
pub(crate) use heads::first_word_warning;
pub use linking::{Linking, MentionPair};
pub use partition::{Partition, ScoredEntityId, ScoredMentionId};
pub(crate) use plausibility::{Plausibility, Roles};
pub use quote::Quote;
pub(crate) use requirements::{check_traits, companions};
pub use revision::Revision;
pub(crate) use scope::AlignedScope;
pub use scored::ScoredMentions;
pub(crate) use scored::overlapping;
pub use side::Side;
pub(crate) use splitting::SplitText;
pub use tokens::align_tokens;
pub use traits::Traits;

pub use crate::settings::Wanted;
