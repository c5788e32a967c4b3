//! The library, tested through its public interface.

mod agreement;
mod alignment;
mod conll;
mod corefud;
mod crac;
mod grammar;
mod json;
mod matching;
mod measures;
mod naive;
mod popescu_belis_2002;
mod reports;
mod scoring;
mod sources;
mod support;
mod universal_anaphora;
mod versley_2008;
