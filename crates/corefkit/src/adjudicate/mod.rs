//! One gold standard from several annotations: a consensus, the guidelines' verdicts, and a person's decisions.
//!
//! [`Adjudicator`] is the way in. `document.rs` has the steps for one document, and each step has a file. They give the
//! gold and its [`Item`]s. A person's [`Response`] to those becomes a [`Decision`], under which the steps run again.

mod adjudicator;
mod alike;
mod anchor;
mod applying;
pub(crate) mod assembly;
mod ballot;
mod causes;
mod checking;
mod consensus;
pub(crate) mod decisions;
mod decisions_file;
mod details;
mod document;
mod gold;
mod gold_entities;
mod gold_text;
mod item;
mod item_id;
mod itemising;
mod ledger;
mod local_search;
mod losses;
mod method;
mod novel;
mod options;
mod partition;
mod reaffirming;
mod relations;
mod reliability;
mod relocation;
mod responding;
mod result;
mod sentence;
mod status;
mod upgrade;

pub use adjudicator::Adjudicator;
pub use alike::{ItemGroup, Likeness, Member, alike_items};
pub use anchor::Anchor;
pub use causes::{CauseCounts, CausesBy};
pub use decisions::{Action, Cause, DecidedLink, Decision, Origin, Remarks};
pub use decisions_file::DecisionsFile;
pub use item::{AnnotatorNote, Answer, Antecedent, Item, Status, most_urgent_first};
pub use item_id::ItemId;
pub use ledger::Topic;
pub use method::Method;
pub use options::AdjudicateOptions;
pub use responding::Response;
pub use result::{AdjudicatedDocument, Adjudication, Novel, PlacedAnnotation, Searches, Trust};
