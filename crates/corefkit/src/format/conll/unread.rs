//! Entities in a column that is not the last. A system may write its own beside the key's, in either order.

use super::columns::{BRACKET_COLUMN_NAMES, Places, are_brackets};
use crate::diagnostic::quoted;
use crate::format::row::{Row, rows};
use crate::format::{ReadContext, SAMPLE};
use crate::model::{AnswerClue, Document, PossibleAnswer};
use crate::{Code, Result};

/// The lines that are looked at in a file whose last column has entities.
const LINES: usize = 300;

/// Refuses a file that has entities only in another column. If it has them in two, its `documents` note that.
pub(super) fn check(reading: &ReadContext, documents: &mut [Document]) -> Result<()> {
    let options = reading.options;
    if options.is_for_syntax || options.columns.position_of(&BRACKET_COLUMN_NAMES).is_some() {
        return Ok(());
    }
    let has_mentions = documents.iter().any(|document| !document.mentions().is_empty());
    let Some((column, cell)) = other_brackets(reading, if has_mentions { LINES } else { usize::MAX })? else {
        return Ok(());
    };
    // It suggests no column, since the wrong one would give a perfect score.
    let remedy = format!(
        "name the column of the entities that you mean, and not of a copy of the key, with {} coref=N",
        options.option("columns")
    );
    if !has_mentions {
        let message = format!("the last column has no entities, but column {column} has {}", quoted(cell));
        return Err(reading.source.problem(Code::MissingLayer, cell, message).remedy(remedy).into());
    }
    let field = format!("column {column}");
    let problem = reading.source.problem(Code::MissingLayer, cell, format!("{field} may hold the answer"));
    let answers = [PossibleAnswer { field, evidence: AnswerClue::Shape, problem: problem.remedy(remedy) }].into();
    for document in documents {
        document.provenance.possible_answers = std::sync::Arc::clone(&answers);
    }
    Ok(())
}

/// A column, counted from 1, that opens entities in the first `lines`, with one of its cells.
fn other_brackets<'a>(reading: &ReadContext<'a>, lines: usize) -> Result<Option<(usize, &'a str)>> {
    let source = reading.source;
    let tokens = rows(source, source.text(), 1).filter(Row::is_token);
    let word_column = Places::of(reading, tokens.clone().take(SAMPLE))?.word;
    let mut counts = Vec::new();
    for row in tokens.take(lines) {
        // A word may be `(1)`, and then so is its lemma.
        let word = word_column.map(|column| row.cell(column));
        let before_last = row.cells_from(0).take(row.width() as usize - 1);
        for (column, cell) in before_last.enumerate().filter(|&(_, cell)| Some(cell) != word && opens_entity(cell)) {
            counts.resize(counts.len().max(column + 1), 0);
            counts[column] += 1;
            if counts[column] == 2 {
                return Ok(Some((column + 1, cell)));
            }
        }
    }
    Ok(None)
}

fn opens_entity(cell: &str) -> bool {
    cell.starts_with('(') && cell.contains(|character: char| character.is_ascii_digit()) && are_brackets(cell)
}
