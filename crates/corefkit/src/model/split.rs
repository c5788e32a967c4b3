//! Splits words, so that a mention can be part of one.

use super::{Column, Document, NodeId, OtherField, Phrase, Span, Syntax};
use crate::IdVec;

/// For each node of the unsplit text, the nodes that it has become: one, unless it was split.
type Pieces = IdVec<NodeId, Span>;

impl Document {
    /// The text and its syntax without any mention, with words split at the byte offsets `cuts`, which are in order.
    ///
    /// A word's first piece keeps its tags and its place in the parse, and the others depend on that.
    pub fn with_words_split(&self, cuts: &[u32]) -> Self {
        let (text, pieces) = self.text.split(cuts);
        let mut lines = IdVec::new();
        for (&line, nodes) in self.lines.iter().zip(&pieces) {
            lines.extend(nodes.nodes().map(|_| line));
        }
        Self {
            name: self.name.clone(),
            place: self.place.clone(),
            shares_labels: self.shares_labels,
            lines,
            text,
            syntax: split_syntax(&self.syntax, &pieces),
            ..Self::default()
        }
    }
}

fn split_syntax(unsplit: &Syntax, pieces: &Pieces) -> Syntax {
    let mut syntax = Syntax::default();
    for (name, column) in unsplit.columns() {
        syntax.set(name.to_owned(), split_column(column, pieces));
    }
    for (parent, nodes) in unsplit.parents.iter().zip(pieces) {
        syntax.parents.push(parent.map(|parent| pieces[parent].first()));
        for _ in 1..nodes.len() {
            syntax.parents.push(Some(nodes.first()));
        }
    }
    for Phrase { label, span } in &unsplit.phrases {
        let span = pieces[span.first()].hull(pieces[span.last()]);
        syntax.phrases.push(Phrase { label: label.clone(), span });
    }
    for field in &unsplit.other_fields {
        // A list may have a value for each word, and then it no longer fits.
        let is_set_aside = field.is_set_aside || field.json.starts_with('[');
        syntax.other_fields.push(OtherField { is_set_aside, ..field.clone() });
    }
    syntax
}

fn split_column(unsplit: &Column, pieces: &Pieces) -> Column {
    let mut column = Column::default();
    for (node, nodes) in pieces.with_ids() {
        column.push(unsplit.get(node));
        for _ in 1..nodes.len() {
            column.push("");
        }
    }
    column
}
