//! CoNLL-U, with CorefUD's `Entity`, `Bridge` and `SplitAnte` in the last column.

mod entities;
pub(super) mod nodes;
pub(crate) mod notation;
mod other_notations;

use memchr::memmem;

use super::parts::{Part, directives, divide};
use super::row::{Row, rows};
use super::{Format, ReadContext, original};
use crate::diagnostic::counted;
use crate::model::{Document, NodeId, Original};
use crate::source::{Source, offset_in};
use crate::{Code, Diagnostic, Log, Result};
use entities::{Entities, Fields};
use nodes::Nodes;

const COLUMNS: u32 = 10;

pub(super) fn recognises(source: &Source) -> bool {
    let mut above = rows(source, source.text(), 1).take_while(|row| !row.is_token());
    let is_declared = above
        .clone()
        .any(|row| ["global.Entity", "sent_id", "newdoc"].iter().any(|word| row.directive(word).is_some()));
    let first = rows(source, source.text(), 1).find(Row::is_token);
    let looks_right =
        |row: Row| row.width() == COLUMNS && row.cell(0).starts_with(['0', '1']) && !row.last().starts_with(['(', '-']);
    above.all(|row| row.directive("begin document").is_none()) && (is_declared || first.is_some_and(looks_right))
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let source = reading.source;
    let declarations: Vec<_> = directives(source, "global.Entity").collect();
    let documents = log.each(reading.monitor, "reading", divide(source, "newdoc", Row::is_token), |part, log| {
        let end =
            offset_in(source.text(), part.rows(source).find(Row::is_token).map_or(part.text, |first| first.text()));
        let latest = declarations.partition_point(|&(start, _)| start < end).saturating_sub(1);
        let fields = declarations.get(latest).map(|(_, names)| Fields::parse(source, names)).transpose()?;
        read_document(reading, &part, fields, log)
    })?;
    if let Some(last) = cut_sentence(source) {
        let problem =
            source.problem(Code::CutOff, last, "the last sentence is not whole: the file seems to be cut off");
        log.broken(problem.remedy("if it is whole, end the file with a blank line"))?;
    }
    if documents.iter().all(|(document, _)| document.mentions().is_empty()) && !reading.options.is_for_syntax {
        other_notations::check(source)?;
    }
    let headless: usize = documents.iter().map(|(_, headless)| headless).sum();
    if headless > 0 {
        let message = format!(
            "{} without a `head`: as in the official scorer, the first word is taken",
            counted(headless, "mention")
        );
        let problem = Diagnostic::new(Code::FirstWordHeads, message).at(source.place(0));
        log.warn(problem.remedy("for the same heads on both sides, use `corefkit score --preset corefud`"));
    }
    Ok(documents.into_iter().map(|(document, _)| document).collect())
}

/// The last line, if no blank line follows it and its sentence has a parent or a text that goes on beyond it.
fn cut_sentence<'a>(source: &'a Source) -> Option<&'a str> {
    let text = source.text();
    let is_closed = source.count_lines(&text[text.trim_end().len()..]) > 1;
    let tail = &text[source.line_start(text.floor_char_boundary(text.len().saturating_sub(1 << 15)))..];
    let rows: Vec<Row> = rows(source, if is_closed { "" } else { tail.trim_end() }, 0).collect();
    let sentence = rows.rsplit(Row::is_blank).next()?;
    let last = sentence.last().filter(|row| row.is_token() && row.width() == COLUMNS)?;
    let id = last.cell(0).parse::<u32>().ok()?;
    let points_beyond =
        sentence.iter().any(|row| row.is_token() && row.cell(6).parse::<u32>().is_ok_and(|parent| parent > id));
    // A multiword token is written otherwise than its words.
    let is_in_token = sentence.iter().any(|row| row.cell(0).ends_with(&format!("-{id}")));
    let written =
        sentence.iter().find_map(|row| row.directive("text =")).filter(|_| !is_in_token && last.cell(1) != "_");
    (points_beyond || written.is_some_and(|written| !written.ends_with(last.cell(1)) && written.contains(last.cell(1))))
        .then(|| last.text())
}

/// The document, and the number of mentions whose head was taken to be their first word.
fn read_document(
    reading: &ReadContext,
    part: &Part,
    fields: Option<Fields>,
    log: &mut Log,
) -> Result<(Document, usize)> {
    let source = reading.source;
    let mut nodes = Nodes::new(reading, part);
    nodes.draft.text.allow_empty_nodes();
    // One search of the whole part is faster than one in each line.
    let mut marks = memmem::find_iter(part.text.as_bytes(), "Entity=").peekable();
    let mut marked = Vec::new();
    for row in part.rows(source) {
        if row.is_token() && !(row.width()..=row.width() + row.padding).contains(&COLUMNS) {
            let message = format!("this line has {}, not {COLUMNS}", counted(row.width() as usize, "column"));
            let code = if source.text().trim_end().ends_with(row.text()) { Code::CutOff } else { Code::Syntax };
            log.broken(
                source
                    .problem(code, row.text(), message)
                    .remedy("divide its columns with tabs, and write `_` in empty ones"),
            )?;
            continue;
        }
        let node = nodes.take(&row, log)?;
        let end = offset_in(part.text, row.text()) + row.text().len();
        if std::iter::from_fn(|| marks.next_if(|&mark| mark < end)).count() > 0 && row.is_token() {
            match node {
                Some(node) => marked.push((node, row.last())),
                None if !row.last().split('|').any(|item| item.starts_with("Entity=")) => {}
                None => {
                    let problem = source.problem(Code::Span, row.last(), "an entity is marked on a multiword token");
                    log.broken(problem.remedy("mark it on the token's words"))?;
                }
            }
        }
    }
    let id_prefix = nodes.id_prefix;
    let mut draft = nodes.finish();
    if reading.options.extras.original {
        let declared = fields.iter().flat_map(|fields| &fields.names).map(|&name| name.into()).collect();
        draft.syntax.original = Some(Original {
            fields: declared,
            ..original::cut(Format::Conllu, part.rows(source), &draft.lines, without_entities)
        });
    }
    let mut entities = Entities::new(reading, fields, marked.len(), &mut draft);
    marked.into_iter().try_for_each(|(node, cell)| entities.read_cell(node, cell, log))?;
    let headless = entities.finish(log)?;
    entities::restore_labels(&mut draft, id_prefix);
    Ok((draft.finish(log)?, headless))
}

/// Appends a line without its entities, their links and their declaration.
fn without_entities(row: &Row, node: Option<NodeId>, piece: &mut String) {
    if node.is_some() {
        piece.reserve(row.text().len());
        let mut cells = row.cells_from(0);
        (1..COLUMNS).for_each(|_| piece.extend([cells.next().unwrap_or("_"), "\t"]));
        let is_kept = |item: &&str| {
            !["Entity=", "Bridge=", "SplitAnte=", "Split="].iter().any(|name| item.starts_with(name)) && *item != "_"
        };
        piece.push_str(&cells.next().unwrap_or_default().split('|').filter(is_kept).collect::<Vec<_>>().join("|"));
    } else if row.directive("global.Entity").is_none() {
        original::keep_line(row, piece);
    }
}
