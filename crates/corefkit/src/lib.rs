//! Measures how well coreference was resolved or annotated.
//!
//! ```
//! use corefkit::{Input, Measure, ReadOptions, Settings};
//!
//! let read = |name, json: &str| corefkit::read(&Input::bytes(name, json), &ReadOptions::default(), &());
//! let key = read("key.jsonl", r#"{"doc_key": "a", "clusters": [[[0, 1], [4, 4], [7, 7]]]}"#)?;
//! let response = read("response.jsonl", r#"{"doc_key": "a", "clusters": [[[0, 1], [4, 4]]]}"#)?;
//!
//! let scoring = corefkit::score(&key, &response, &Settings::default(), &())?;
//! assert_eq!(scoring.metrics[Measure::Muc].recall_and_precision(), Some([0.5, 1.0]));
//! assert!(scoring.warnings.is_empty());
//! # Ok::<(), corefkit::Error>(())
//! ```
//!
//! # How the types fit
//!
//! Data flows one way:
//!
//! 1. An [`Input`] is a file, a folder or an archive. [`read`] turns it into a [`Corpus`] of
//!    [`Document`]s, whatever its [`Format`]. The [`model`] can also be built in memory.
//! 2. [`align`] pairs documents, puts their tokens in shared coordinates, and matches mentions.
//! 3. Each [`Measure`] tallies the sparse [`table`] of an alignment. [`score`] does steps 2 and 3.
//! 4. For several annotators, [`disputes`] pairs and aligns their corpora, and [`agreement`] and [`adjudicate`] work
//!    from that. [`agree`] does it all in one call.
//! 5. The [`learn`]er works from one annotation. It serves an editor, [`review`] and [`resolve`].
//! 6. A result serialises with serde, and as a `Report` of the crate `corefkit-report` it gives tables.
//!
//! The library never prints, exits or reads the environment. Bad input is an [`Error`] that names
//! its place and a remedy; what can be repaired is a warning in the result. Long work reports to a
//! [`Monitor`], of which `&()` is the silent one. Work runs on the current [rayon] pool, and gives
//! the same result on any number of threads.

pub mod adjudicate;
pub mod agreement;
pub mod align;
pub mod analysis;
mod both;
mod choice;
pub mod describe;
mod diagnostic;
pub mod disputes;
mod format;
pub mod grammar;
mod id;
mod input_checks;
#[doc(hidden)]
pub mod internal;
pub mod learn;
pub mod limits;
mod log;
mod math;
pub mod measure;
pub mod model;
mod monitor;
mod parallel;
pub mod resolve;
pub mod review;
mod rules;
mod score;
pub mod settings;
mod source;
#[cfg(test)]
mod testing;
pub mod write;

pub use agreement::agree;
pub use align::table;
pub use analysis::compare::compare;
pub use both::{Both, Party};
pub use choice::{Choice, UnknownChoice};
pub use diagnostic::{Code, Diagnostic, Error, Excerpt, NamedOption, OptionSpelling, Place, Result, respell_options};
pub use format::{Columns, Encoding, Layers, ReadOptions, Role, read, read_annotators};
pub use id::{Id, IdVec};
pub use log::Log;
pub use measure::{Score, Scores};
pub use model::{Corpus, Document, Format, Spans};
pub use monitor::Monitor;
pub use score::{Counts, DocumentScores, GroupOptions, GroupScores, Grouped, ScoredCorpus, Scorer, Scoring, score};
pub use settings::{Measure, Settings};
pub use source::{Input, SpanList};
