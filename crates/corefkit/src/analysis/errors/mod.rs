//! The errors of a response: what they are, where, and what each costs.

mod breakdown;
mod fixes;
pub(crate) mod mistakes;
mod pieces;
pub(crate) mod projection;
mod result;
pub(crate) mod study;

pub use fixes::fixed;
pub use result::{
    Bits, Breakdown, DocumentErrors, EntityCost, ErrorKind, Explanation, Fix, LinkErrors, MentionCost, Mistake, Row,
    Share,
};
pub use study::explain;
