//! Universal Anaphora's exploded format: the columns of CoNLL-U, then one for each layer of markables.
//!
//! The layer of identity gives the mentions and their entities. The others name its markables by their `MarkableID`,
//! to add links and attributes.

mod cells;
mod markables;
mod mentions;
mod unread;

use super::conllu::nodes::NodeReader;
use super::parts::{Part, divide};
use super::row::{Row, rows};
use super::{ReadContext, SAMPLE};
use crate::diagnostic::counted;
use crate::model::Document;
use crate::source::Source;
use crate::{Code, Log, Result};
use cells::{BRIDGING, IDENTITY, NOM_SEM, REFERENCE, openers};
use markables::MarkableReader;
use unread::Unread;

pub(super) fn recognises(source: &Source) -> bool {
    rows(source, source.text(), 1).take(SAMPLE).any(|row| tells_of_markables(&row))
}

fn tells_of_markables(row: &Row) -> bool {
    match row.directive("global.columns") {
        Some(columns) => columns.contains("IDENTITY"),
        None => row.is_token() && row.text().contains("MarkableID="),
    }
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let parts = divide(context.source, "newdoc", Row::is_token);
    log.each(context.monitor, "reading", parts, |part, log| read_document(context, &part, log))
}

fn read_document(context: &ReadContext, part: &Part, log: &mut Log) -> Result<Document> {
    let source = context.source;
    let mut nodes = NodeReader::new(context, part);
    let mut identity = MarkableReader::new(source);
    let mut layer_openers = Vec::new();
    let mut unread = Unread::default();
    let mut cells: Vec<&str> = Vec::new();
    for row in part.rows(source) {
        cells.clear();
        if row.is_token() {
            cells.extend(row.cells_from(0));
        }
        if row.is_token() && cells.len() <= IDENTITY {
            let message = format!("this line has only {}", counted(cells.len(), "column"));
            let problem = source.problem(Code::Syntax, row.text(), message);
            log.broken(problem.remedy("markables are in column 11; write `_` in empty columns"))?;
            continue;
        }
        let Some(node) = nodes.take(&row, log)? else { continue };
        for layer in [BRIDGING, REFERENCE, NOM_SEM] {
            if let Some(cell) = cells.get(layer) {
                layer_openers.extend(openers(cell));
            }
        }
        unread.note_cells(&cells);
        identity.read_cell(node, cells[IDENTITY], log)?;
    }
    let markables = identity.finish(log)?;
    let mut draft = nodes.finish();
    draft.text.ignore_empty_nodes_in_spans();
    mentions::add(context, &markables, &layer_openers, &mut draft, &mut unread, log);
    unread.report(source, log);
    draft.finish(log)
}
