//! The nodes, sentences and lines in which a document is laid out, and where its links end.

use crate::model::{Document, MentionId, NodeId, Original, Span, Text, TextKind};
use crate::{Choice, Format};

/// The lines that `document` was read from, if they are in `format` and have a place for each node.
pub(super) fn original(document: &Document, format: Format) -> Option<&Original> {
    let original = document.syntax().original.as_ref()?;
    let fits = original.pieces.len() == node_count(document) as usize + 1;
    (fits && original.format == format.name()).then_some(original)
}

/// The piece of an [`original`] up to the entities of the first node. It has the lines that begin the document.
pub(super) fn first_piece(original: &Original) -> &str {
    original.pieces.first().expect("there is one piece more than there are nodes")
}

/// The number of nodes that are written. A document without a text gets as many as reach its last mention.
pub(super) fn node_count(document: &Document) -> u32 {
    match document.text().kind() {
        TextKind::Absent => document.mentions().iter().map(|mention| mention.extent.span().end).max().unwrap_or(0),
        _ => document.text().node_count(),
    }
}

/// The sentences that have nodes. A document without a text is one sentence.
pub(super) fn sentences(document: &Document) -> Vec<Span> {
    let mut sentences: Vec<Span> = match document.text().kind() {
        TextKind::Absent => vec![Span::new(0, node_count(document))],
        _ => document.text().sentences().collect(),
    };
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// The nodes of `span` that are not empty.
pub(super) fn words_in(text: &Text, span: Span) -> impl Iterator<Item = NodeId> {
    span.nodes().filter(|&node| text.empty_node(node).is_none())
}

/// The mention that stands for an entity at the end of a link from `source`, as in scoring: the nearest earlier one
/// of its `chain`, or else the first.
pub(super) fn anchor_in(chain: &[MentionId], source: MentionId) -> Option<MentionId> {
    let earlier_count = chain.partition_point(|&mention| mention < source);
    chain[..earlier_count].last().or(chain.first()).copied()
}
