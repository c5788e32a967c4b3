//! Which columns hold the words and the brackets.

use crate::diagnostic::counted;
use crate::format::row::Row;
use crate::format::{ReadContext, brackets};
use crate::{Code, Result};

/// What `--columns` calls the column of words, and that of brackets.
pub(crate) const WORD_COLUMN_NAMES: [&str; 3] = ["word", "words", "token"];
pub(crate) const BRACKET_COLUMN_NAMES: [&str; 2] = ["coref", "coreference"];

/// Columns, counted from 0.
#[derive(Clone, Copy)]
pub(super) struct Places {
    /// None if the file has no words.
    pub word: Option<u32>,
    /// None for the last column, wherever that is.
    pub brackets: Option<u32>,
}

impl Places {
    /// Those that the user names, or else those that the first `rows` of a document suggest.
    pub fn of<'a>(reading: &ReadContext, rows: impl Iterator<Item = Row<'a>> + Clone) -> Result<Self> {
        let named = &reading.options.columns;
        let places = Self {
            word: named.position_of(&WORD_COLUMN_NAMES).or_else(|| usual_word_column(rows.clone())),
            brackets: named.position_of(&BRACKET_COLUMN_NAMES),
        };
        // Other columns may be named for the sake of another input, and are simply empty where a file lacks them.
        if let Some(column) = named.position_of(&WORD_COLUMN_NAMES).max(places.brackets)
            && let Some(widest) = rows.max_by_key(|row| row.width() + row.padding)
            && column >= widest.width() + widest.padding
        {
            let width = counted((widest.width() + widest.padding) as usize, "column");
            let message = format!("column {} is named, but the lines have {width}", column + 1);
            let remedy = format!("correct {}, which counts from 1", reading.options.option("columns"));
            return Err(reading.source.problem(Code::MissingLayer, widest.text(), message).remedy(remedy).into());
        }
        Ok(places)
    }

    /// Whether a line that looks like a comment is a token. Where column 1 holds the words, one may be `#` or `#tag`.
    pub fn is_word_with_hash(self, row: &Row) -> bool {
        let has_columns = row.text().contains('\t') || row.width() == 2 || row.cells_from(1).take(2).any(is_number);
        matches!(self.word, None | Some(0))
            && has_columns
            && (matches!(row.last(), "-" | "_") || row.padding > 0 || are_brackets(row.last()))
            && row.directive("begin document").or(row.directive("end document")).is_none()
    }

    /// The cell of `row` that may hold brackets. `width` is the row's, unless it ends in a placeholder.
    #[inline(always)]
    pub fn marked_cell<'a>(self, row: &Row<'a>, width: u32) -> Option<&'a str> {
        match self.brackets {
            Some(column) => Some(row.cell(column)).filter(|cell| !matches!(*cell, "" | "-" | "_")),
            None if width > self.word.unwrap_or(0) + 1 && !row.ends_in_placeholder() => Some(row.last()),
            None => None,
        }
    }
}

pub(super) fn is_number(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_annotation(cell: &str) -> bool {
    matches!(cell, "-" | "_") || cell.contains(['(', ')'])
}

/// Whether a cell holds entity brackets, and not a name's class or a piece of a parse.
pub(super) fn are_brackets(cell: &str) -> bool {
    let is_entity = |label: &str| !label.contains('*') && !label.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'_'));
    brackets::split(cell, true).all(|bracket| bracket.is_ok_and(|bracket| is_entity(bracket.label)))
}

/// Column 2 if column 1 numbers the tokens, else column 4, or else column 1 if that has words and no ids.
fn usual_word_column<'a>(rows: impl Iterator<Item = Row<'a>> + Clone) -> Option<u32> {
    let first = rows.clone().next()?;
    // A document may be called `1023`, but then its name is the same on every line.
    let is_name =
        || is_number(first.cell(1)) && is_number(first.cell(2)) && rows.clone().all(|row| row.cell(0) == first.cell(0));
    let column = if is_number(first.cell(0)) && !is_name() { 1 } else { 3 };
    let holds_words = |row: Row| row.width() > column + 1 || row.width() > column && !is_annotation(row.last());
    let has_usual_words = || rows.clone().any(|row| holds_words(row) && !matches!(row.cell(column), "_" | "-"));
    if !has_usual_words() && begin_with_words(rows.clone()) {
        return Some(0);
    }
    rows.clone().any(holds_words).then_some(column)
}

/// A document's name would be the same on every line, and a token's id would have a digit.
fn begin_with_words<'a>(rows: impl Iterator<Item = Row<'a>>) -> bool {
    let cells: Vec<&str> = rows.filter(|row| row.width() > 1).map(|row| row.cell(0)).collect();
    let words = cells.iter().filter(|cell| !cell.contains(|character: char| character.is_ascii_digit())).count();
    2 * words > cells.len() && cells.iter().any(|cell| *cell != cells[0])
}
