//! Several systems on one key: how sure each difference is, and where it comes from.

mod concurrence;
mod contrast;
mod options;
mod resampling;
mod result;
mod study;

pub use contrast::LISTED;
pub use options::CompareOptions;
pub use result::{
    Comparison, Concurrence, Contested, Contrast, Difference, Estimate, Pair, Resampling, System, Treatment,
};
pub use study::{compare, score_each};
