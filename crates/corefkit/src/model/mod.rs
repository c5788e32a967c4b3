//! What an annotation is, whatever format it came from.
//!
//! A [`Corpus`] holds [`Document`]s. A document's [`Text`] is a sequence of *nodes*: words, and
//! empty nodes for what is understood but not said. A [`Mention`] is a set of nodes, its
//! [`Extent`], and belongs to one [`Entity`].

pub(crate) mod accepted;
mod corpus;
mod document;
mod draft;
mod extent;
mod format;
mod ids;
mod link;
mod mention;
mod name;
mod original;
mod provenance;
mod span;
mod split;
mod syntax;
pub(crate) mod text;
pub(crate) mod utf16;

pub use corpus::Corpus;
pub use document::Document;
pub use draft::Draft;
pub use extent::Extent;
pub use format::{Format, Spans};
pub use ids::{EntityId, MentionId, NodeId};
pub use link::{Link, LinkKind, LinkTarget};
pub use mention::{Detail, Entity, Mention};
pub use name::Name;
pub use original::Original;
pub(crate) use provenance::{
    AnswerClue, Counting, Ending, Label, Layer, Layering, Meaning, PossibleAnswer, Provenance, SpanUnitSource,
};
pub use span::{Bytes, Chars, Nodes, Span};
pub use syntax::{Column, OtherField, Phrase, Syntax};
pub(crate) use text::on_one_line;
pub use text::{Dependency, EmptyNode, Text, TextKind};
