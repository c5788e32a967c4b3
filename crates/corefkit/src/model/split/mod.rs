//! Splits words, so that a mention can be part of one.

mod conll;
mod conllu;

use super::{Column, Document, Format, NodeId, Original, OtherField, Phrase, Span, Syntax, Text};
use crate::{Choice, Id, IdVec};

/// For each node of the unsplit text, the nodes that it has become: one, unless it was split.
type Pieces = IdVec<NodeId, Span>;

impl Document {
    /// The text and its syntax without any mention, with words split at the byte offsets `cuts`, which are in order.
    ///
    /// A word's first piece keeps its tags and its place in the parse, and the others depend on that. In the lines
    /// of a source with columns, only its sentence changes. A cut that is not inside a word is ignored.
    pub fn with_words_split(&self, cuts: &[u32]) -> Self {
        let (text, pieces) = self.text.split(cuts);
        let mut lines = IdVec::new();
        for (&line, nodes) in self.lines.iter().zip(&pieces) {
            lines.extend(nodes.nodes().map(|_| line));
        }
        let mut syntax = split_syntax(&self.syntax, &pieces);
        if let Some(original) = &self.syntax.original {
            syntax.original = Splitting { original, unsplit: &self.text, text: &text, pieces: &pieces }.split_lines();
            syntax.has_lost_columns |= syntax.original.is_none();
        }
        Self {
            name: self.name.clone(),
            place: self.place.clone(),
            shares_labels: self.shares_labels,
            lines,
            text,
            syntax,
            ..Self::default()
        }
    }
}

/// The lines of a source, and what has become of its words.
struct Splitting<'a> {
    original: &'a Original,
    unsplit: &'a Text,
    text: &'a Text,
    pieces: &'a Pieces,
}

impl Splitting<'_> {
    /// Nothing if the lines cannot be made to fit the new text.
    fn split_lines(&self) -> Option<Original> {
        let (after_nodes, of_nodes) = self.original.pieces.split_last()?;
        if of_nodes.len() != self.pieces.len() {
            return None;
        }
        let mut lines = Vec::with_capacity(self.text.nodes().len() + 1);
        for sentence in self.unsplit.sentences() {
            if sentence.nodes().all(|node| self.pieces[node].len() == 1) {
                lines.extend_from_slice(&of_nodes[sentence.range()]);
            } else if self.original.format == Format::Conllu.name() {
                lines.extend(conllu::split_sentence(self, sentence)?);
            } else {
                lines.extend(conll::split_sentence(self, sentence)?);
            }
        }
        lines.push(after_nodes.clone());
        Some(Original {
            format: self.original.format.clone(),
            pieces: lines,
            fields: self.original.fields.clone(),
            entity_cells: self.original.entity_cells.as_ref().map(|cells| split_column(cells, self.pieces)),
        })
    }

    /// The row of a node of the unsplit text, and the lines above it.
    fn lines_of(&self, node: NodeId) -> &str {
        &self.original.pieces[node.index()]
    }

    /// Whether nothing is between `piece` and the next, which must be of the same word.
    fn touches_next(&self, piece: NodeId) -> bool {
        self.text.bytes_of(piece).end == self.text.bytes_of(piece.next()).start
    }
}

/// The lines above a node's row, each with its line end, and that row.
fn split_off_row(lines: &str) -> (&str, &str) {
    lines.split_at(lines.rfind('\n').map_or(0, |line_end| line_end + 1))
}

fn split_syntax(unsplit: &Syntax, pieces: &Pieces) -> Syntax {
    let mut syntax = Syntax::default();
    syntax.has_lost_columns = unsplit.has_lost_columns;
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
