//! The other columns of CoNLL-2012: tags, parse bits, and those that the user names.

use super::columns::{BRACKET_COLUMN_NAMES, CONLL_2012_WORDS, WORD_COLUMN_NAMES};
use crate::Id;
use crate::format::ReadOptions;
use crate::format::row::Row;
use crate::model::{Column, NodeId, Phrase, Span, Syntax};

/// The name of the column of parse bits such as `(S(NP*`.
const PARSE: &str = "parse";

/// The columns that follow the word in CoNLL-2012, counted from 0.
const USUAL_COLUMNS: [(&str, u32); 2] = [(Column::POS, 4), (PARSE, 5)];

/// The cells that are looked at to tell whether a column marks spans, as that of named entities does.
const SAMPLE_CELLS: usize = 1000;

/// Reads the columns of a document's `tokens`. Those that the user names come last, to replace the usual ones.
pub(super) fn read(tokens: &[Row], word_column: Option<u32>, options: &ReadOptions) -> Syntax {
    let mut syntax = Syntax::default();
    if word_column == Some(CONLL_2012_WORDS)
        && let Some(first) = tokens.first()
    {
        for (name, column) in USUAL_COLUMNS {
            // The last column would be the brackets.
            if column + 1 < first.padded_width() {
                read_column(tokens, name, column, &mut syntax);
            }
        }
    }
    for (name, number) in options.columns.iter() {
        if !WORD_COLUMN_NAMES.contains(&name) && !BRACKET_COLUMN_NAMES.contains(&name) {
            read_column(tokens, name, number - 1, &mut syntax);
        }
    }
    syntax
}

fn read_column(tokens: &[Row], name: &str, column: u32, syntax: &mut Syntax) {
    let cells = tokens.iter().map(|row| row.cell(column));
    if name == PARSE {
        // A broken parse is no parse. A mode that needs one then says that there is none.
        syntax.phrases = phrases(cells).unwrap_or_default();
    } else if cells.clone().take(SAMPLE_CELLS).any(|cell| cell.starts_with('(') && cell.contains('*')) {
        syntax.set(name.to_owned(), spread_over_spans(cells));
    } else {
        syntax.set(name.to_owned(), cells.collect());
    }
}

/// The phrases of parse bits such as `(S(NP*`, `*)`, `(VP*))`, where `*` is the word. Nothing if they do not balance.
fn phrases<'a>(bits: impl ExactSizeIterator<Item = &'a str>) -> Option<Vec<Phrase>> {
    let mut open = Vec::new();
    let mut phrases = Vec::new();
    for (node, bit) in NodeId::all(bits.len()).zip(bits) {
        let Some((openers, closers)) = bit.split_once('*') else { continue };
        for label in openers.split('(').skip(1) {
            open.push((label, node));
        }
        for _ in closers.matches(')') {
            let (label, first) = open.pop()?;
            phrases.push(Phrase { label: label.into(), span: Span::from_to(first, node) });
        }
    }
    open.is_empty().then_some(phrases)
}

/// Gives each word of `(PERSON*`, `*`, `*)` the value `PERSON`.
fn spread_over_spans<'a>(cells: impl Iterator<Item = &'a str>) -> Column {
    let mut column = Column::default();
    let mut value = "";
    for cell in cells {
        if let Some((_, label)) = cell.rsplit_once('(') {
            value = label.trim_end_matches(['*', ')']);
        }
        column.push(value);
        if cell.ends_with(')') {
            value = "";
        }
    }
    column
}
