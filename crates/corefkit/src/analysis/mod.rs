//! What lies behind a score: the errors of a response, how systems differ, and how the measures behave.

pub mod audit;
pub mod compare;
pub mod errors;
