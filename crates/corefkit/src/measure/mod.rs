//! The measures: one file each.
//!
//! A measure is in two parts. Its *tally* is a few numbers that add up over documents. Its
//! *formula* turns the summed tally into a [`Score`], and divides only then.

mod anaphor;
mod bcub;
mod blanc;
mod bridging;
pub(crate) mod ceaf;
mod core;
mod definition;
mod h;
mod h_adjusted;
mod kappa;
mod lea;
mod mentions;
mod mor;
mod muc;
mod non_referring;
mod plan;
mod plurals;
pub(crate) mod ratio;
mod registry;
mod score;
mod specificity;

pub use plan::{Plan, Tally};
pub(crate) use score::as_map;
pub use score::{Entropies, Ratio, Score, Scores};

pub use crate::settings::Measure;
