//! How to compare annotations.

mod choices;
mod metrics;
mod scoring;
pub(crate) mod signature;

pub use choices::{Match, Mentions, Preset, Readings, Scope, Singletons, ZeroDivision, Zeros};
pub use metrics::{Measure, Metrics};
pub use scoring::{Settings, Wanted};
pub(crate) use signature::{VERSION, links_signature};
