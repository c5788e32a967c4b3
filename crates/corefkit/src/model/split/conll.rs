//! Splits words in the lines of CoNLL-2012.
//!
//! ```text
//! story 0 0 Ann's NNP (NP(NP*)        story 0 0 Ann NNP (NP(NP*
//! story 0 1 dog   NN  *)         →    story 0 1 's  -   *)
//!                                     story 0 2 dog NN  *)
//! ```

use super::{Splitting, split_off_row};
use crate::model::{NodeId, Span};

/// The column of words in CoNLL-2012, counted from 0. Its other columns are known not to hold numbers of words.
const USUAL_WORD_COLUMN: usize = 3;

/// The lines of each new node of `sentence`. Nothing if its columns are not understood well enough.
pub(super) fn split_sentence(splitting: &Splitting, sentence: Span) -> Option<Vec<String>> {
    let rows: Vec<Row> = sentence.nodes().map(|node| Row::parse(splitting.lines_of(node))).collect();
    let columns = Columns::find(&rows, sentence, splitting)?;
    let mut new_lines = Vec::new();
    for (node, row) in sentence.nodes().zip(&rows) {
        let pieces = splitting.pieces[node];
        for piece in pieces.nodes() {
            let mut lines = String::from(if piece == pieces.first() { row.above } else { "\n" });
            for (column, &cell) in row.cells.iter().enumerate() {
                match columns.kinds.get(column).copied().unwrap_or(Kind::Other) {
                    Kind::Number { first } => lines += &(first + new_lines.len()).to_string(),
                    _ if pieces.len() == 1 => lines.push_str(cell),
                    Kind::Word => lines.push_str(splitting.text.word(piece)),
                    Kind::Constant => lines.push_str(cell),
                    Kind::Other => lines += &share_of(cell, piece, pieces),
                }
                lines.push(row.divider);
            }
            new_lines.push(lines);
        }
    }
    Some(new_lines)
}

/// The lines of a node, up to its brackets.
struct Row<'a> {
    above: &'a str,
    cells: Vec<&'a str>,
    divider: char,
}

impl<'a> Row<'a> {
    fn parse(lines: &'a str) -> Self {
        let (above, row) = split_off_row(lines);
        if row.contains('\t') {
            Self { above, cells: row.split_terminator('\t').collect(), divider: '\t' }
        } else {
            Self { above, cells: row.split_ascii_whitespace().collect(), divider: ' ' }
        }
    }

    fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).copied().unwrap_or("")
    }
}

/// What a column holds in one sentence.
#[derive(Clone, Copy)]
enum Kind {
    /// The number of the word. It counts up from `first`.
    Number {
        first: usize,
    },
    Word,
    /// What holds for the whole sentence, such as its document or its speaker.
    Constant,
    Other,
}

struct Columns {
    kinds: Vec<Kind>,
}

impl Columns {
    /// Nothing if a column may hold numbers that go out of date, as SemEval's parents would.
    fn find(rows: &[Row], sentence: Span, splitting: &Splitting) -> Option<Self> {
        let width = rows.first()?.cells.len();
        let mut candidates = [USUAL_WORD_COLUMN].into_iter().chain(0..width);
        let word_column = candidates.find(|&column| {
            sentence.nodes().zip(rows).all(|(node, row)| row.cell(column) == splitting.unsplit.word(node))
        })?;
        let mut kinds = Vec::with_capacity(width);
        for column in 0..width {
            let first_cell = rows.first()?.cell(column);
            let is_constant = rows.iter().all(|row| row.cell(column) == first_cell);
            let has_numbers = rows.iter().all(|row| row.cell(column).ends_with(|last: char| last.is_ascii_digit()));
            kinds.push(if column == word_column {
                Kind::Word
            } else if column + 1 == word_column && has_numbers {
                Kind::Number { first: first_number(rows, column)? }
            } else if is_constant && (column < word_column || (rows.len() > 1 && !first_cell.contains('('))) {
                Kind::Constant
            } else if has_numbers && word_column != USUAL_WORD_COLUMN {
                return None;
            } else {
                Kind::Other
            });
        }
        Some(Self { kinds })
    }
}

/// 0 or 1, if `column` counts the rows from there. A count that runs through the document would change later sentences.
fn first_number(rows: &[Row], column: usize) -> Option<usize> {
    [0, 1].into_iter().find(|&first| (first..).zip(rows).all(|(number, row)| row.cell(column) == number.to_string()))
}

/// What one of a word's `pieces` gets of its `cell`. Brackets, as in `(NP*)` or `(PERSON)`, go around all of them.
fn share_of(cell: &str, piece: NodeId, pieces: Span) -> String {
    let is_first = piece == pieces.first();
    let is_bracketed = cell.len() > 2 && cell.starts_with('(') && cell.ends_with(')');
    let (openers, closers) = match cell.split_once('*') {
        Some(around_word) => around_word,
        None if is_bracketed => cell.split_at(cell.len() - 1),
        None => return String::from(if is_first { cell } else { "-" }),
    };
    let openers = if is_first { openers } else { "" };
    let closers = if piece == pieces.last() { closers } else { "" };
    format!("{openers}*{closers}")
}
