//! The other columns of CoNLL-2012: tags, parse bits, and those that the user names.

use super::columns::{BRACKET_COLUMN_NAMES, WORD_COLUMN_NAMES};
use crate::format::ReadOptions;
use crate::format::row::Row;
use crate::model::{Column, NodeId, Phrase, Span, Syntax};

/// The column of parse bits such as `(S(NP*`.
const PARSE: &str = "parse";

/// Reads the columns of `rows`, which are a document's tokens.
pub(super) fn read<'a>(
    rows: impl Iterator<Item = Row<'a>> + Clone,
    word_column: Option<u32>,
    options: &ReadOptions,
) -> Syntax {
    // In a narrower file, these columns would be the brackets.
    let is_wide = |column: u32| rows.clone().next().is_some_and(|row| row.width() + row.padding > column + 1);
    let usual =
        [(Column::POS, 4), (PARSE, 5)].into_iter().filter(|&(_, column)| word_column == Some(3) && is_wide(column));
    let named = options
        .columns
        .iter()
        .filter(|(name, _)| !WORD_COLUMN_NAMES.contains(name) && !BRACKET_COLUMN_NAMES.contains(name));
    let named = named.map(|(name, number)| (name, number - 1));
    let mut syntax = Syntax::default();
    for (name, column) in usual.chain(named) {
        let cells = rows.clone().map(|row| row.cell(column));
        let is_bracketed = || cells.clone().take(1000).any(|cell| cell.starts_with('(') && cell.contains('*'));
        match name {
            PARSE => syntax.phrases = phrases(cells).unwrap_or_default(),
            _ if is_bracketed() => syntax.set(name.to_owned(), spread(cells)),
            _ => syntax.set(name.to_owned(), cells.collect()),
        }
    }
    syntax
}

/// Nothing if the brackets do not balance: a mode that needs the parse then says that there is none.
fn phrases<'a>(bits: impl Iterator<Item = &'a str>) -> Option<Vec<Phrase>> {
    let (mut open, mut phrases) = (Vec::new(), Vec::new());
    for (node, (openers, closers)) in
        (0..).zip(bits).filter_map(|(node, bit): (NodeId, _)| Some((node, bit.split_once('*')?)))
    {
        open.extend(openers.split('(').skip(1).map(|label| (label, node)));
        for _ in closers.matches(')') {
            let (label, start) = open.pop()?;
            phrases.push(Phrase { label: label.into(), span: Span::new(start, node + 1) });
        }
    }
    open.is_empty().then_some(phrases)
}

/// Gives each word of `(PERSON*`, `*`, `*)` the value `PERSON`.
fn spread<'a>(cells: impl Iterator<Item = &'a str>) -> Column {
    let mut current = "";
    let value = |cell: &'a str| {
        let value = cell.rsplit_once('(').map_or(current, |(_, label)| label.trim_end_matches(['*', ')']));
        current = if cell.ends_with(')') { "" } else { value };
        value
    };
    cells.map(value).collect()
}
