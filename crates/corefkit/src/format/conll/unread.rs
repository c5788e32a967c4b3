//! Entities in a column that is not the last. A system may write its own beside the key's, in either order.

use std::sync::Arc;

use super::columns::{BRACKET_COLUMN_NAMES, MainColumns, are_brackets, has_digit};
use crate::diagnostic::quoted;
use crate::format::row::{Row, rows};
use crate::format::{ReadContext, SAMPLE};
use crate::model::{AnswerClue, Document, PossibleAnswer};
use crate::{Code, Result};

/// The tokens that are looked at in a file whose last column has entities. Other files are searched to their end.
const SAMPLE_TOKENS: usize = 300;

/// The cells of a column that must open an entity. One alone may be chance.
const ENOUGH_OPENERS: usize = 2;

/// A column before the last that seems to hold entities.
struct OtherColumn<'a> {
    /// Counted from 1.
    number: usize,
    /// One of its cells, to show.
    cell: &'a str,
}

/// Refuses a file that has entities only in another column. If it has them in two, its `documents` note that.
pub(super) fn check(context: &ReadContext, documents: &mut [Document]) -> Result<()> {
    let options = context.options;
    if options.is_for_syntax || options.columns.position_of(&BRACKET_COLUMN_NAMES).is_some() {
        return Ok(());
    }
    let has_mentions = documents.iter().any(|document| !document.mentions().is_empty());
    let most_tokens = if has_mentions { SAMPLE_TOKENS } else { usize::MAX };
    let Some(OtherColumn { number, cell }) = find_other_column(context, most_tokens)? else { return Ok(()) };
    // It suggests no column, since the wrong one would give a perfect score.
    let remedy = format!(
        "name the column of the entities that you mean, and not of a copy of the key, with option `{} = coref=N`",
        options.option_name("columns")
    );
    if !has_mentions {
        let message = format!("the last column has no entities, but column {number} has {}", quoted(cell));
        return Err(context.source.problem(Code::MissingLayer, cell, message).remedy(remedy).into());
    }
    let field = format!("column {number}");
    let problem = context.source.problem(Code::MissingLayer, cell, format!("{field} may hold the answer"));
    let answers = [PossibleAnswer { field, clue: AnswerClue::Shape, problem: problem.remedy(remedy) }].into();
    for document in documents {
        document.provenance.possible_answers = Arc::clone(&answers);
    }
    Ok(())
}

fn find_other_column<'a>(context: &ReadContext<'a>, most_tokens: usize) -> Result<Option<OtherColumn<'a>>> {
    let source = context.source;
    let tokens = rows(source, source.text(), 1).filter(Row::is_token);
    let word_column = MainColumns::find(context, tokens.clone().take(SAMPLE))?.word;
    let mut openers_by_column = Vec::new();
    for row in tokens.take(most_tokens) {
        let word = word_column.map(|column| row.cell(column));
        let before_last = row.cells_from(0).take(row.width() as usize - 1);
        for (column, cell) in before_last.enumerate() {
            // A word may be `(1)`, and then so is its lemma.
            if Some(cell) == word || !opens_entity(cell) {
                continue;
            }
            if openers_by_column.len() <= column {
                openers_by_column.resize(column + 1, 0);
            }
            openers_by_column[column] += 1;
            if openers_by_column[column] == ENOUGH_OPENERS {
                return Ok(Some(OtherColumn { number: column + 1, cell }));
            }
        }
    }
    Ok(None)
}

fn opens_entity(cell: &str) -> bool {
    cell.starts_with('(') && has_digit(cell) && are_brackets(cell)
}
