//! What lies behind the scores.

pub mod compare;
