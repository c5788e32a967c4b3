//! One gold standard from several annotations: a consensus, the guidelines' verdicts, and a person's decisions.
//!
//! [`Adjudicator`] is the way in. `document.rs` has the steps for one document, and each step has a file.

mod adjudicator;
mod anchor;
mod answers;
mod applying;
pub(crate) mod assembly;
mod ballot;
mod consensus;
mod decisions;
mod document;
mod gold;
mod gold_text;
mod local_search;
mod losses;
mod method;
mod novel;
mod options;
mod partition;
mod relations;
mod reliability;
pub(crate) mod result;
mod status;

pub use adjudicator::Adjudicator;
pub use anchor::Anchor;
pub use decisions::{Action, Cause, Decision, read_decisions, write_decisions};
pub use method::Method;
pub use options::AdjudicateOptions;
pub use result::{AdjudicatedDispute, AdjudicatedDocument, Adjudication, Novel, Searches, Status, Trust};
