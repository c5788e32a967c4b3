//! Which columns hold the words and the brackets.

use crate::diagnostic::counted;
use crate::format::ReadContext;
use crate::format::brackets::{self, Between};
use crate::format::row::Row;
use crate::{Code, Result};

/// What the option `columns` may call the column of words.
pub(crate) const WORD_COLUMN_NAMES: [&str; 3] = ["word", "words", "token"];

/// What the option `columns` may call the column of brackets.
pub(crate) const BRACKET_COLUMN_NAMES: [&str; 2] = ["coref", "coreference"];

/// The keywords of the comments around a document.
pub(in crate::format) const BEGIN_DOCUMENT: &str = "begin document";
pub(super) const END_DOCUMENT: &str = "end document";

/// The column of words in CoNLL-2012, after the document's name, its part and the token's number.
pub(super) const CONLL_2012_WORDS: u32 = 3;

/// The column of words in SemEval-2010, after the token's number.
const SEMEVAL_WORDS: u32 = 1;

/// The columns of words and of brackets, counted from 0.
#[derive(Clone, Copy)]
pub(super) struct MainColumns {
    /// None if the file has no words.
    pub word: Option<u32>,
    /// None for the last column, wherever that is.
    pub brackets: Option<u32>,
}

impl MainColumns {
    /// Those that the user names, or else those that the `sample` of a document's first tokens suggests.
    pub fn find<'a>(context: &ReadContext, sample: impl Iterator<Item = Row<'a>> + Clone) -> Result<Self> {
        let named_word = context.options.columns.position_of(&WORD_COLUMN_NAMES);
        let named_brackets = context.options.columns.position_of(&BRACKET_COLUMN_NAMES);
        // Other columns may be named for the sake of another input, and are simply empty where a file lacks them.
        if let Some(rightmost) = named_word.max(named_brackets) {
            check_exists(rightmost, sample.clone(), context)?;
        }
        Ok(Self { word: named_word.or_else(|| guess_word_column(sample)), brackets: named_brackets })
    }

    /// Whether a line that looks like a comment is a token. Where words come first, one may be `#` or `#tag`.
    pub fn is_word_with_hash(self, row: &Row) -> bool {
        let may_begin_with_word = matches!(self.word, None | Some(0));
        if !may_begin_with_word || row.directive(BEGIN_DOCUMENT).is_some() || row.directive(END_DOCUMENT).is_some() {
            return false;
        }
        let has_columns = row.text().contains('\t') || row.width() == 2 || row.cells_from(1).take(2).any(is_number);
        has_columns && (is_placeholder(row.last()) || row.padding > 0 || are_brackets(row.last()))
    }

    /// The cell of `row` that may hold brackets.
    ///
    /// `width` spares counting the cells again. It is not looked at if the row ends in a placeholder.
    #[inline(always)]
    pub fn marked_cell<'a>(self, row: &Row<'a>, width: u32) -> Option<&'a str> {
        if let Some(column) = self.brackets {
            let cell = row.cell(column);
            return if cell.is_empty() || is_placeholder(cell) { None } else { Some(cell) };
        }
        // The word is no bracket, even if it is `(1)`. In a file without words, neither is the first cell.
        let first_possible = self.word.unwrap_or(0) + 1;
        if !row.ends_in_placeholder() && width > first_possible { Some(row.last()) } else { None }
    }
}

/// Refuses a `column` that no line of the `sample` reaches.
fn check_exists<'a>(column: u32, sample: impl Iterator<Item = Row<'a>>, context: &ReadContext) -> Result<()> {
    if let Some(widest) = sample.max_by_key(Row::padded_width)
        && column >= widest.padded_width()
    {
        let width = counted(widest.padded_width() as usize, "column");
        let message = format!("column {} is named, but the lines have {width}", column + 1);
        let remedy = format!("correct option `{}`, which counts from 1", context.options.option_name("columns"));
        return Err(context.source.problem(Code::MissingLayer, widest.text(), message).remedy(remedy).into());
    }
    Ok(())
}

/// The column that SemEval-2010 or CoNLL-2012 would have the words in. If that has none, the first column may.
fn guess_word_column<'a>(mut sample: impl Iterator<Item = Row<'a>> + Clone) -> Option<u32> {
    let usual = if begin_with_token_numbers(sample.clone()) { SEMEVAL_WORDS } else { CONLL_2012_WORDS };
    let has_usual_words = sample.clone().any(|row| may_have_word_in(usual, &row) && !is_placeholder(row.cell(usual)));
    if has_usual_words {
        Some(usual)
    } else if begin_with_words(sample.clone()) {
        Some(0)
    } else if sample.any(|row| may_have_word_in(usual, &row)) {
        // The words are masked.
        Some(usual)
    } else {
        None
    }
}

/// Whether `row` reaches `column`, and does not have its brackets there.
fn may_have_word_in(column: u32, row: &Row) -> bool {
    let is_last = row.width() == column + 1;
    if is_last { !is_annotation(row.last()) } else { row.width() > column }
}

fn begin_with_token_numbers<'a>(mut sample: impl Iterator<Item = Row<'a>>) -> bool {
    let Some(first) = sample.next() else { return false };
    if !is_number(first.cell(0)) {
        return false;
    }
    // A document may be called `1023`. But then its part and the token's number follow, and every line has that name.
    let is_document_name =
        is_number(first.cell(1)) && is_number(first.cell(2)) && sample.all(|row| row.cell(0) == first.cell(0));
    !is_document_name
}

/// A document's name would be the same on every line, and a token's id would have a digit.
fn begin_with_words<'a>(sample: impl Iterator<Item = Row<'a>>) -> bool {
    let cells: Vec<&str> = sample.filter(|row| row.width() > 1).map(|row| row.cell(0)).collect();
    let Some(first) = cells.first() else { return false };
    let without_digits = cells.iter().filter(|cell| !has_digit(cell)).count();
    2 * without_digits > cells.len() && cells.iter().any(|cell| cell != first)
}

pub(super) fn has_digit(cell: &str) -> bool {
    cell.contains(|character: char| character.is_ascii_digit())
}

pub(super) fn is_number(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

#[inline]
fn is_placeholder(cell: &str) -> bool {
    matches!(cell, "-" | "_")
}

/// Whether a cell is a placeholder, or has a bracket of any kind.
pub(super) fn is_annotation(cell: &str) -> bool {
    is_placeholder(cell) || cell.contains(['(', ')'])
}

/// Whether a cell holds entity brackets, and not a name's class, `(PERSON)`, or a piece of a parse, `(NP*`.
pub(super) fn are_brackets(cell: &str) -> bool {
    let mut brackets = brackets::split(cell, Between::BarsOrSpaces);
    brackets.all(|bracket| bracket.is_ok_and(|bracket| is_entity_label(bracket.label)))
}

fn is_entity_label(label: &str) -> bool {
    !label.contains('*') && !label.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'_'))
}
