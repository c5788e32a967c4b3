//! What lies behind a score: the errors of a response, and how systems differ.

pub mod errors;

pub use errors::{Explanation, explain};
