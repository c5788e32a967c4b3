//! Agreement between any number of annotators, and where they differ, after Versley 2008.

mod alpha;
mod ambiguity;
mod annotations;
mod blocks;
mod candidates;
mod classes;
mod detection;
mod dispute;
mod document;
mod guidelines;
mod ids;
mod link_types;
mod mean;
mod omissions;
mod options;
mod pair_alignments;
mod pair_checks;
mod pair_tally;
mod paired;
mod quoted;
mod range;
mod result;
mod study;
mod totals;
mod units;
mod verdict;
mod wording;

pub use alpha::{Alpha, AlphaSettings, Chains, Distance};
pub use ambiguity::{Ambiguity, Ambiguous};
pub use classes::{Breakdown, Group};
pub use dispute::DisputeKind;
pub use guidelines::Guidelines;
pub use link_types::{LinkAgreement, LinkType};
pub use options::{AgreeOptions, Markables, RuleOptions};
pub use quoted::{QuotedDispute, QuotedReading};
pub use range::Range;
pub use result::{Agreement, Annotator, DocumentAgreement, Figures, Pair};
pub use study::agree;
pub use verdict::{Outcome, Rule, Verdict};

pub use crate::math::ChiSquare;

pub(crate) use annotations::AlignedAnnotations;
pub(crate) use blocks::BlockId;
pub(crate) use candidates::{Candidate, CandidateId};
pub(crate) use detection::Disputes;
pub(crate) use dispute::{Claim, Dispute, ENOUGH_ANNOTATORS};
pub(crate) use guidelines::{DecidedAttributes, Evidence, judge_disputes};
pub(crate) use ids::{AnnotatorId, IdPair, ScoredEntityId, SideId};
pub(crate) use omissions::Omissions;
pub(crate) use pair_alignments::PairAlignments;
pub(crate) use pair_checks::PairChecks;
pub(crate) use paired::{PairedAnnotations, PairedAnnotators, check_annotators};
pub(crate) use units::{UnitId, Units};
pub(crate) use wording::Wording;
