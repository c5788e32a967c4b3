//! The output of the official scorers, character for character, from corefkit's own scores.

pub mod conll;
pub mod corefud;
