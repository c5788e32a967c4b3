//! Splits words, so that a mention can be part of one.

use super::{Column, Document, NodeId, Phrase, Span, Syntax};

impl Document {
    /// The text and its syntax without any mention, with words split at the byte offsets `cuts`, which are in order.
    ///
    /// A word's first piece keeps its tags and its place in the parse, and the others depend on that.
    pub(crate) fn with_words_split(&self, cuts: &[u32]) -> Self {
        let (text, pieces) = self.text.split(cuts);
        let mut syntax = Syntax::default();
        for (name, column) in self.syntax.columns() {
            let mut values = Column::default();
            for (node, span) in (0..).zip(&pieces) {
                values.push(column.get(node));
                for _ in 1..span.len() {
                    values.push("");
                }
            }
            syntax.set(name.to_owned(), values);
        }
        for (parent, span) in self.syntax.parents.iter().zip(&pieces) {
            syntax.parents.push(parent.map(|parent| pieces[parent as usize].start));
            syntax.parents.extend((1..span.len()).map(|_| Some(span.start)));
        }
        let widened = |span: Span| pieces[span.start as usize].hull(pieces[span.end as usize - 1]);
        for phrase in &self.syntax.phrases {
            syntax.phrases.push(Phrase { label: phrase.label.clone(), span: widened(phrase.span) });
        }
        for field in &self.syntax.other_fields {
            let mut field = field.clone();
            // A list may have a value for each word.
            field.is_set_aside |= field.json.starts_with('[');
            syntax.other_fields.push(field);
        }
        let lines =
            self.lines.iter().zip(&pieces).flat_map(|(&line, span)| span.positions().map(move |_: NodeId| line));
        Self {
            name: self.name.clone(),
            place: self.place.clone(),
            shares_labels: self.shares_labels,
            lines: lines.collect(),
            text,
            syntax,
            ..Self::default()
        }
    }
}
