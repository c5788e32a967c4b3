//! The library, tested through its public interface.

mod agreement;
mod alignment;
mod brat;
mod conll;
mod corefud;
mod crac;
mod export_xml;
mod grammar;
mod inception;
mod json;
mod label_studio;
mod matching;
mod measures;
mod mmax2;
mod muc;
mod naive;
mod popescu_belis_2002;
mod reports;
mod scoring;
mod sources;
mod support;
mod universal_anaphora;
mod versley_2008;
mod webanno;
mod xmi;
