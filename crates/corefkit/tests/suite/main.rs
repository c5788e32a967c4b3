//! The library, tested through its public interface.

mod alignment;
mod conll;
mod json;
mod measures;
mod naive;
mod popescu_belis_2002;
mod reports;
mod scoring;
mod sources;
mod support;
