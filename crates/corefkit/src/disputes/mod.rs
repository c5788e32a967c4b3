//! Where several annotators differ: what [agreement](crate::agreement) and [adjudication](crate::adjudicate) share.
//!
//! The annotators' documents are paired and aligned. In each document, the disputes are then found in steps, and each
//! step has a file that explains it:
//!
//! 1. `omissions.rs`: the stretches that someone has not done, where they have no say.
//! 2. `pair_alignments.rs`, `units.rs`: mentions that match are one *unit*.
//! 3. `candidates.rs`: units that differ only in their boundaries are one *candidate*.
//! 4. `blocks.rs`: candidates that nobody separates are one *block*.
//! 5. `detection.rs`: a *dispute* is a candidate or a block of which the annotators have different *readings*.
//! 6. `guidelines/`, `wording.rs`: each dispute gets a [`Verdict`], and is put into words as a [`QuotedDispute`].

mod annotations;
mod blocks;
mod candidates;
mod detection;
mod dispute;
mod guidelines;
mod ids;
mod omissions;
mod pair_alignments;
mod pair_checks;
mod paired;
mod quoted;
mod range;
mod rule_settings;
mod units;
mod verdict;
mod wording;

pub use dispute::DisputeKind;
pub use guidelines::Guidelines;
pub use quoted::{QuotedDispute, QuotedReading};
pub use range::Range;
pub use rule_settings::RuleOptions;
pub use verdict::{Outcome, Rule, Verdict};

pub(crate) use annotations::AlignedAnnotations;
pub(crate) use blocks::BlockId;
pub(crate) use candidates::{Candidate, CandidateId};
pub(crate) use detection::Disputes;
pub(crate) use dispute::{Claim, Dispute, ENOUGH_ANNOTATORS};
pub(crate) use guidelines::{DecidedAttributes, Evidence, judge_disputes};
pub(crate) use ids::{AnnotatorId, IdPair, SideId};
pub(crate) use omissions::Omissions;
pub(crate) use pair_alignments::PairAlignments;
pub(crate) use pair_checks::PairChecks;
pub(crate) use paired::{Markables, PairedAnnotations, PairedAnnotators, check_annotators};
pub(crate) use units::{UnitId, Units};
pub(crate) use wording::Wording;
