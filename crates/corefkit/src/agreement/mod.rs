//! Agreement between any number of annotators, and where they differ, after Versley 2008.

mod alpha;
mod classes;
mod disputes;
mod items;
mod link_types;
mod options;
mod pair;
mod panel;
mod result;
mod study;
mod units;

pub use alpha::{Alpha, Chains, Distance};
pub use classes::{Breakdown, Group};
pub use disputes::Kind;
pub use items::{Item, Reading};
pub use link_types::{LinkAgreement, LinkType};
pub use options::{AgreeOptions, Markables, Range};
pub use result::{Agreement, Annotator, DocumentAgreement, Figures, Pair};
pub use study::agree;

pub use crate::math::ChiSquare;
pub(crate) use panel::{Panel, groups};
