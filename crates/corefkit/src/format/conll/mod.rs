//! CoNLL-2012 and SemEval-2010: a word on each line, and brackets in the last column.
//!
//! Where a word has no brackets, some files write `-`, and others leave the cell empty or out. So a line alone does not
//! tell whether its last filled cell is in the column of brackets, and a file is read in two passes, each in parallel:
//!
//! 1. [`scan`] takes each document's words, and notes the lines that may hold brackets.
//! 2. The [`layout`] of the whole file tells which of them do, and [`mentions`] pairs their brackets.

mod columns;
mod layout;
mod mentions;
mod scan;
mod syntax;
mod unread;

use super::parts::divide;
use super::row::{Row, rows};
use super::{ReadContext, SAMPLE};
use crate::model::{Document, Ending};
use crate::source::Source;
use crate::{Diagnostic, Log, Result};
pub(super) use columns::BEGIN_DOCUMENT;
pub(crate) use columns::{BRACKET_COLUMN_NAMES, WORD_COLUMN_NAMES};
use columns::{are_brackets, is_annotation, is_number};
use layout::Layout;
use scan::Scan;

pub(super) fn recognises(source: &Source) -> bool {
    let sample = rows(source, source.text(), 1).take(SAMPLE);
    if sample.clone().any(|row| row.directive(BEGIN_DOCUMENT).is_some()) {
        return true;
    }
    let mut tokens = sample.filter(Row::is_token);
    tokens.clone().all(|row| has_columns(&row)) && tokens.any(|row| are_brackets(row.last()))
}

/// Whether a line is columns, and not prose that happens to end in a note such as `(1)`.
fn has_columns(row: &Row) -> bool {
    if row.padding > 0 || row.text().contains('\t') {
        return true;
    }
    let is_word_and_brackets = row.width() == 2 && is_annotation(row.last());
    // Otherwise one of the first three cells must number the token.
    is_word_and_brackets || (row.width() >= 2 && row.cells_from(0).take(3).any(is_number))
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let parts = divide(context.source, BEGIN_DOCUMENT, |_| false);
    let mut scans = log.each(context.monitor, "reading", parts, |part, log| Scan::read(context, part, log))?;
    settle_endings(&mut scans, context, log)?;
    let layout = scans.iter().map(|scan| scan.layout).fold(Layout::EMPTY, Layout::merge);
    let mut documents = log.each(context.monitor, "reading", scans, |scan, log| finish(scan, layout, context, log))?;
    unread::check(context, &mut documents)?;
    Ok(documents)
}

/// Decides what a missing `#end document` means.
///
/// It is harmless if another document follows, or if none of several documents has one. Otherwise the file may be cut
/// off. That is refused here, unless another annotation of the same text can later show that the document is whole.
fn settle_endings(scans: &mut [Scan], context: &ReadContext, log: &mut Log) -> Result<()> {
    let count = scans.len();
    let are_never_written = count > 1 && scans.iter().all(|scan| matches!(scan.ending, Ending::Missing(_)));
    for (position, scan) in scans.iter_mut().enumerate() {
        let Ending::Missing(problem) = &scan.ending else { continue };
        let is_last = position + 1 == count;
        if !is_last || are_never_written {
            scan.ending = Ending::Unmarked;
        } else if !context.options.is_compared {
            log.broken(Diagnostic::clone(problem))?;
            scan.ending = Ending::Unmarked;
        }
    }
    Ok(())
}

/// The second pass over a document. `layout` is that of the whole file.
fn finish<'a>(scan: Scan<'a>, layout: Layout, context: &ReadContext<'a>, log: &mut Log) -> Result<Document> {
    let Scan { part, columns, mut draft, mut marked, ending, .. } = scan;
    // If the user named the column of brackets, the scan took its cells and no others.
    if columns.brackets.is_none() {
        marked.retain(|line| layout.ends_in_brackets(line));
        if context.options.layers.original && matches!(ending, Ending::Whole) {
            draft.syntax.original = Some(layout.without_brackets(part.rows(context.source), &marked, &draft.lines));
        }
    }
    mentions::read(context, &marked, &mut draft, log)?;
    let mut document = draft.finish(log)?;
    document.provenance.ending = ending;
    Ok(document)
}
