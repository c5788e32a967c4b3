//! Agreement between any number of annotators, and where they differ, after Versley 2008.

mod alpha;
mod ambiguity;
mod blocks;
mod classes;
mod disputes;
mod guidelines;
mod items;
mod link_types;
mod omissions;
mod options;
mod pair;
mod pair_checks;
mod panel;
mod result;
mod study;
mod units;

pub use alpha::{Alpha, Chains, Distance};
pub use ambiguity::{Ambiguity, Ambiguous};
pub use classes::{Breakdown, Group};
pub use disputes::DisputeKind;
pub use guidelines::{Guidelines, Outcome, Rule, Verdict};
pub use items::{QuotedDispute, QuotedReading};
pub use link_types::{LinkAgreement, LinkType};
pub use options::{AgreeOptions, Markables, Range, RuleOptions};
pub use result::{Agreement, Annotator, DocumentAgreement, Figures, Pair};
pub use study::agree;

pub use crate::math::ChiSquare;
pub(crate) use panel::{AlignedAnnotations, Annotations, check_annotators, groups};
pub(crate) use {
    disputes::{Choice, Dispute, Disputes},
    guidelines::{Evidence, Judge},
    items::Wording,
    omissions::Omissions,
    pair_checks::PairChecks,
    units::Units,
};
