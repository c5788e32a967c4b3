//! One of the annotations that are stacked on a row, and how its values are found in the cells.

use std::borrow::Cow;

use super::cells::{Value, number_pair, stacked, unescaped};
use super::header::ColumnId;
use crate::diagnostic::quoted;
use crate::model::Span;
use crate::source::Source;
use crate::{Code, Diagnostic, Id};

/// The cells of a row, with the nodes that it stands for.
pub(super) struct AnnotatedRow<'a, 'c> {
    pub line: u32,
    pub address: &'a str,
    /// One for each column that the header declares.
    pub cells: &'c [&'a str],
    pub nodes: Span,
}

impl<'a> AnnotatedRow<'a, '_> {
    pub fn cell(&self, column: ColumnId) -> &'a str {
        self.cells[column.index()]
    }
}

/// What all the rows of one annotation have in common. Keys sort by chain, and then as its mentions follow each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct AnnotationKey {
    pub chain: u32,
    number: u32,
}

impl AnnotationKey {
    /// That of a span with `[number]`. The spans of a layer are numbered throughout, as if in one chain.
    pub fn for_span(number: u32) -> Self {
        Self { chain: 0, number }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Annotation<'a> {
    /// `label->3-2`: the second mention of chain 3, with the label of its link to the third.
    InChain { key: AnnotationKey, label: &'a str },
    /// `animal[7]`: a span that has several rows, or shares a row with others.
    Numbered { key: AnnotationKey, written_number: &'a str },
    /// `animal`: a span of this row alone.
    Unnumbered,
}

impl<'a> Annotation<'a> {
    /// Reads a value of a chain layer, unless it is malformed.
    pub fn parse_in_chain(written: &'a str) -> Option<Self> {
        let arrowhead = written.bytes().rposition(|byte| byte == b'>')?;
        let label = written[..arrowhead].strip_suffix('-')?;
        let (chain, number) = number_pair(&written[arrowhead + 1..], b'-')?;
        Some(Self::InChain { key: AnnotationKey { chain, number }, label })
    }

    /// Reads a value of a span layer.
    pub fn parse_span(written: &'a str) -> Self {
        if let Some(written_number) = Value::parse(written).brackets
            && let Ok(number) = written_number.parse()
        {
            return Self::Numbered { key: AnnotationKey::for_span(number), written_number };
        }
        Self::Unnumbered
    }

    pub fn key(self) -> Option<AnnotationKey> {
        match self {
            Self::InChain { key, .. } | Self::Numbered { key, .. } => Some(key),
            Self::Unnumbered => None,
        }
    }

    /// Its value among those stacked in `cell`, unless that is unset: the one with its number, or else at its `depth`.
    pub fn value_in(self, cell: &str, depth: usize) -> Option<Cow<'_, str>> {
        let mut values = stacked(cell).map(Value::parse);
        let value = match self {
            Self::Numbered { written_number, .. } => values.find(|value| value.brackets == Some(written_number))?,
            Self::InChain { .. } | Self::Unnumbered => values.nth(depth)?,
        };
        if matches!(value.text, "*" | "_" | "") { None } else { Some(unescaped(value.text)) }
    }
}

/// The problem of a value that is not what was `expected`.
pub(super) fn malformed(source: &Source, written: &str, expected: &str) -> Diagnostic {
    let problem = source.problem(Code::Syntax, written, format!("{} is not {expected}", quoted(written)));
    problem.remedy("export the file again")
}
