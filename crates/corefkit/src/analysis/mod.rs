//! What lies behind a score: the errors of a response, and how systems differ.

pub mod compare;
pub mod errors;
