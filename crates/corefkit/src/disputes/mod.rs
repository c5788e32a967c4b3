//! Where several annotators differ: what [agreement](crate::agreement) and [adjudication](crate::adjudicate) share.
//!
//! [`PairedAnnotators`] finds who did which document, and [`AlignedAnnotators`] puts the annotations of each in one
//! set of coordinates. Both agreement and adjudication take the latter:
//!
//! ```
//! use corefkit::adjudicate::{AdjudicateOptions, Adjudicator};
//! use corefkit::agreement::{AgreeOptions, Agreement};
//! use corefkit::disputes::{AlignedAnnotators, Coverage, PairedAnnotators};
//! use corefkit::{Input, ReadOptions, Settings};
//!
//! let read = |name, json: &str| corefkit::read(&Input::bytes(name, json), &ReadOptions::default(), &());
//! let corpora = [
//!     read("ann.jsonl", r#"{"doc_key": "a", "clusters": [[[0, 1], [4, 4], [7, 7]]]}"#)?,
//!     read("bo.jsonl", r#"{"doc_key": "a", "clusters": [[[0, 1], [4, 4]]]}"#)?,
//! ];
//! let settings = Settings::default();
//! let paired = PairedAnnotators::new(&corpora, None, &settings)?;
//! let aligned = AlignedAnnotators::new(&paired, Coverage::default(), &())?;
//!
//! let agreement = Agreement::measure(&aligned, &AgreeOptions::default(), &())?;
//! assert_eq!(agreement.items.len(), 1);
//!
//! let options = AdjudicateOptions::default();
//! let adjudicator = Adjudicator::new(&aligned, &options, &())?;
//! let (gold, adjudication) = adjudicator.sum(adjudicator.settle_all(&[], &())?, &[]);
//! assert_eq!(gold.documents[0].mentions().len(), 3);
//! assert_eq!(adjudication.open.len(), 1);
//! # Ok::<(), corefkit::Error>(())
//! ```
//!
//! In each document, the disputes are found in steps. Each step has a file that explains it:
//!
//! 1. `omissions.rs`: the stretches that someone has not done, where they have no say.
//! 2. `pair_alignments.rs`, `units.rs`: mentions that match are one *unit*.
//! 3. `candidates.rs`: units that differ only in their boundaries are one *candidate*.
//! 4. `blocks.rs`: candidates that nobody separates are one *block*.
//! 5. `detection.rs`: a *dispute* is a candidate or a block of which the annotators have different *readings*.
//! 6. `guidelines/`, `wording.rs`: each dispute gets a [`Verdict`], and is put into words as a [`QuotedDispute`].

mod aligned;
pub(crate) mod annotations;
mod blocks;
mod candidates;
mod coverage;
mod detection;
mod dispute;
mod guidelines;
mod ids;
mod omissions;
mod pair_alignments;
mod pair_checks;
pub(crate) mod paired;
mod quoted;
mod range;
mod rule_settings;
mod units;
mod verdict;
mod versley;
mod wording;

pub use aligned::AlignedAnnotators;
pub use coverage::Coverage;
pub use dispute::DisputeKind;
pub use guidelines::{EditorGuidelines, Guidelines, Precedent};
pub use paired::{Markables, PairedAnnotators};
pub use quoted::{QuotedDispute, QuotedReading};
pub use range::Range;
pub use rule_settings::RuleSettings;
pub use verdict::{Outcome, Rule, Verdict};
pub use versley::{Consequence, Test, TestAnswer, TestResult};

pub(crate) use annotations::AlignedAnnotations;
pub(crate) use blocks::{Block, BlockId};
pub(crate) use candidates::{Candidate, CandidateId};
pub(crate) use detection::Disputes;
pub(crate) use dispute::{Claim, Dispute, ENOUGH_ANNOTATORS};
pub(crate) use guidelines::{DecidedAttributes, Evidence, judge_disputes, verdicts};
pub(crate) use ids::{AnnotatorId, IdPair, SideId};
pub(crate) use omissions::Omissions;
pub(crate) use pair_alignments::{CommonPart, PairAlignments};
pub(crate) use pair_checks::PairChecks;
pub(crate) use paired::check_annotators;
pub(crate) use units::{UnitId, Units};
pub(crate) use wording::Wording;
