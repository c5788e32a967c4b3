//! What an annotation is, whatever format it came from.
//!
//! A [`Corpus`] holds [`Document`]s. A document's [`Text`] is a sequence of *nodes*: words, and
//! empty nodes for what is understood but not said. A [`Mention`] is a set of nodes, its
//! [`Extent`], and belongs to one [`Entity`].

mod document;
mod draft;
mod extent;
mod original;
mod provenance;
mod span;
mod split;
mod syntax;
mod text;

pub use document::{Corpus, Detail, Document, Entity, EntityId, Link, LinkKind, Mention, MentionId, Name, Target};
pub use draft::Draft;
pub use extent::Extent;
pub use original::Original;
pub(crate) use provenance::{
    Counting, Ending, Evidence, Label, Layer, Layering, Meaning, PossibleAnswer, Provenance, SpanUnit,
};
pub use span::{Bytes, Chars, NodeId, Nodes, Span};
pub use syntax::{Column, OtherField, Phrase, Syntax};
pub(crate) use text::on_one_line;
pub use text::{Dependency, EmptyNode, Text, TextKind};
