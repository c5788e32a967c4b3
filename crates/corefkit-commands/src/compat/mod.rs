//! The output of the official scorers, character for character, from corefkit's own scores.

pub mod conll;
mod conll_sums;
pub mod corefud;
