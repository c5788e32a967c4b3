//! Learns from an annotation which entity a mention belongs to, and which words are mentions.
//!
//! It starts from nothing, and needs only words, in any language. It also uses tags, a parse, classes, speakers and
//! the choice of the rule-based resolver, where there are any. [`review`](crate::review) and
//! [`resolve_learned`](crate::resolve::resolve_learned) are built on it. An editor uses a [`Learner`]:
//!
//! ```
//! use corefkit::learn::{Edit, Learner, OpenText};
//! use corefkit::model::{EntityId, Extent, Span};
//! use corefkit::{Id, Input, ReadOptions};
//!
//! let story = r#"{"sentences": [["Ida", "flew", ".", "Ida", "landed", ".", "Ida", "left", "."]], "clusters": []}"#;
//! let corpus = corefkit::read(&Input::bytes("story.jsonl", story), &ReadOptions::default(), &())?;
//! let mut text = OpenText::new(&corpus.documents[0], None, None)?;
//! let mut learner = Learner::new(0);
//!
//! let ida = EntityId::new(0);
//! for node in [0, 3] {
//!     learner.learn(&mut text, &Edit::Mark { extent: Extent::from(Span::at(node)), entity: ida })?;
//! }
//! let suggestions = learner.rank(&text, &Span::at(6).into())?;
//! assert_eq!(suggestions[0].entity, Some(ida));
//! # Ok::<(), corefkit::Error>(())
//! ```

// What is known of a text and of one mention.
mod cues;
mod voices;
mod words;

// What is marked so far.
mod holdings;
mod marks;
mod open_text;

// From a mention to the probability of each entity.
mod ballot;
mod bands;
mod candidates;
mod features;
mod ranker;
mod weights;

// From a span to the probability that it is a mention.
mod finder;

// The ways to learn.
mod learner;
mod overlap;
mod study;
mod training;

pub use learner::{Learner, Proposal, Suggestion};
pub use open_text::{Edit, OpenText};

pub(crate) use ballot::Answer;
pub(crate) use cues::{Cues, Look};
pub(crate) use finder::{Finder, MarkedForms};
pub(crate) use marks::MarkId;
pub(crate) use open_text::{AnsweredBallot, TextId};
pub(crate) use overlap::{Overlap, Sample};
pub(crate) use ranker::{Pace, Ranker, likeliest_first, shortlist, softmax};
pub(crate) use study::{Course, REPORT_EVERY, View};
pub(crate) use training::Training;
pub(crate) use words::Shape;
