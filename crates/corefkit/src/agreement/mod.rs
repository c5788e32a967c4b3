//! Agreement between any number of annotators, after Versley 2008.
//!
//! `study.rs` is the way in. `document.rs` compares the annotators of one document, and `totals.rs` adds those up.

mod alpha;
mod ambiguity;
mod classes;
mod document;
mod link_types;
mod mean;
mod options;
mod pair_tally;
mod result;
mod study;
mod suggested;
mod totals;

pub use alpha::{Alpha, Chains, Distance};
pub use ambiguity::{Ambiguity, Ambiguous};
pub use classes::{Breakdown, Group};
pub use link_types::{LinkAgreement, LinkType};
pub use options::AgreeOptions;
pub use result::{Agreement, Annotator, DocumentAgreement, Figures, Pair};
pub use study::agree;
pub use suggested::Suggested;

pub use crate::math::ChiSquare;
