//! CoNLL-U, with CorefUD's `Entity`, `Bridge` and `SplitAnte` in the last column.
//!
//! Documents are read in parallel. In each, [`nodes`] takes the words and the syntax from all lines. Then [`entities`]
//! reads the last cell of just those lines that have an `Entity` or a link.

mod columns;
mod cut_off;
mod entities;
mod fields;
mod links;
pub(super) mod nodes;
pub(crate) mod notation;
mod other_notations;
mod sentence;

use std::iter::Peekable;
use std::vec;

use memchr::memmem;

use super::conll::BEGIN_DOCUMENT;
use super::parts::{Part, directives, divide};
use super::row::{Row, rows};
use super::{ReadContext, original};
use crate::diagnostic::counted;
use crate::model::{Column, Document, NodeId, Original};
use crate::source::{Source, offset_in};
use crate::{Code, Diagnostic, Format, Id, Log, Result};
use columns::{COLUMN_COUNT, ID, MISC};
use entities::{ENTITY_ITEM, EntityReader};
use fields::Fields;
use links::LINK_ITEM_STARTS;
use nodes::NodeReader;
use notation::DECLARATION;

/// The keywords of comments that tell the format.
const TELLING_COMMENTS: [&str; 3] = [DECLARATION, "sent_id", "newdoc"];

/// How the items of MISC begin that hold entities and their links.
const COREFERENCE_ITEMS: [&str; 3] = [ENTITY_ITEM, "Bridge=", "SplitAnte="];

pub(super) fn recognises(source: &Source) -> bool {
    let mut has_telling_comment = false;
    for row in rows(source, source.text(), 1) {
        if row.is_token() {
            return has_telling_comment || looks_like_first_token(&row);
        }
        if row.directive(BEGIN_DOCUMENT).is_some() {
            return false;
        }
        has_telling_comment |= TELLING_COMMENTS.iter().any(|keyword| row.directive(keyword).is_some());
    }
    has_telling_comment
}

/// A line of CoNLL-2012 may have ten columns too, but would end in a bracket or a hyphen.
fn looks_like_first_token(row: &Row) -> bool {
    row.width() == COLUMN_COUNT && row.cell(ID).starts_with(['0', '1']) && !row.last().starts_with(['(', '-'])
}

struct ReadDocument {
    document: Document,
    /// The number of mentions whose head was taken to be their first word.
    first_word_heads: usize,
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let source = context.source;
    let declarations: Vec<_> = directives(source, DECLARATION).collect();
    let parts = divide(source, "newdoc", Row::is_token);
    let results = log.each(context.monitor, "reading", parts, |part, log| {
        let fields = declared_fields(source, &declarations, &part)?;
        read_document(context, &part, fields.as_ref(), log)
    })?;
    let first_word_heads: usize = results.iter().map(|result| result.first_word_heads).sum();
    let documents: Vec<Document> = results.into_iter().map(|result| result.document).collect();
    cut_off::check(source, log)?;
    if documents.iter().all(|document| document.mentions().is_empty()) && !context.options.is_for_syntax {
        other_notations::check(source)?;
    }
    if first_word_heads > 0 {
        let mentions = counted(first_word_heads, "mention");
        let message = format!("{mentions} without a `head`: as in the official scorer, the first word is taken");
        let problem = Diagnostic::new(Code::FirstWordHeads, message).at(source.place(0));
        log.warn(problem.remedy("for the same heads on both sides, run `score` with option `preset = corefud`"));
    }
    Ok(documents)
}

/// The fields of the last declaration above the part's first token, or else of the first in the file.
///
/// Files that were joined may each have their own. `declarations` has the offset and the text of each.
fn declared_fields<'a>(source: &Source, declarations: &[(usize, &'a str)], part: &Part) -> Result<Option<Fields<'a>>> {
    let first_token = part.rows(source).find(Row::is_token).map_or(part.text, |row| row.text());
    let token_offset = offset_in(source.text(), first_token);
    let above = &declarations[..declarations.partition_point(|&(offset, _)| offset < token_offset)];
    let Some(&(_, declaration)) = above.last().or(declarations.first()) else { return Ok(None) };
    Ok(Some(Fields::parse(source, declaration)?))
}

fn read_document(context: &ReadContext, part: &Part, fields: Option<&Fields>, log: &mut Log) -> Result<ReadDocument> {
    let mut nodes = NodeReader::new(context, part);
    nodes.draft.text.allow_empty_nodes();
    let entity_cells = read_rows(context.source, part, &mut nodes, log)?;
    let id_prefix = nodes.id_prefix;
    let mut draft = nodes.finish();
    if context.options.layers.original {
        let mut original = without_entities(context.source, part, fields, &draft.lines);
        original.entity_cells = Some(as_column(&entity_cells, draft.lines.len()));
        draft.syntax.original = Some(original);
    }
    let mut entities = EntityReader::new(context, fields, entity_cells.len(), &mut draft);
    for (node, misc) in entity_cells {
        entities.read_cell(node, misc, log)?;
    }
    let first_word_heads = entities.finish(log)?;
    entities::restore_labels(&mut draft, id_prefix);
    Ok(ReadDocument { document: draft.finish(log)?, first_word_heads })
}

/// Gives the rows of `part` to `nodes`. Returns the nodes whose line may have entities or links, each with its last cell.
fn read_rows<'a>(
    source: &Source,
    part: &Part<'a>,
    nodes: &mut NodeReader<'a>,
    log: &mut Log,
) -> Result<Vec<(NodeId, &'a str)>> {
    let mut search = ItemSearch::new(part.text);
    let mut entity_cells = Vec::new();
    for row in part.rows(source) {
        if row.is_token() && !has_all_columns(&row) {
            log.broken(wrong_width(source, row.text(), row.width()))?;
            continue;
        }
        let node = nodes.take(&row, log)?;
        let is_found = search.pass_over(row.text());
        if !is_found || !row.is_token() {
            continue;
        }
        match node {
            Some(node) => entity_cells.push((node, row.last())),
            None => check_multiword_token(source, row.last(), log)?,
        }
    }
    Ok(entity_cells)
}

/// A multiword token is no node, so its cell `misc` can have no entities or links.
fn check_multiword_token(source: &Source, misc: &str, log: &mut Log) -> Result<()> {
    if misc.split('|').any(|item| item.starts_with(ENTITY_ITEM)) {
        let problem = source.problem(Code::Span, misc, "an entity is marked on a multiword token");
        return log.broken(problem.remedy("mark it on the token's words"));
    }
    for item in misc.split('|').filter(|item| links::is_link_item(item)) {
        links::warn_of_dropped(item, "is on a multiword token, and not on one of its words", source, log);
    }
    Ok(())
}

/// Finds the lines that may have entities or links. Searching the whole text is faster than searching each line.
struct ItemSearch<'a> {
    text: &'a str,
    /// Where such items begin, in order.
    offsets: Peekable<vec::IntoIter<usize>>,
}

impl<'a> ItemSearch<'a> {
    fn new(text: &'a str) -> Self {
        let mut offsets: Vec<usize> = memmem::find_iter(text.as_bytes(), ENTITY_ITEM).collect();
        for start in LINK_ITEM_STARTS {
            offsets.extend(memmem::find_iter(text.as_bytes(), start));
        }
        offsets.sort();
        Self { text, offsets: offsets.into_iter().peekable() }
    }

    /// Moves on to the end of `line`, a slice of the text. Gives whether there was an item on the way.
    #[inline(always)]
    fn pass_over(&mut self, line: &str) -> bool {
        let end = offset_in(self.text, line) + line.len();
        let mut is_found = false;
        while self.offsets.next_if(|&offset| offset < end).is_some() {
            is_found = true;
        }
        is_found
    }
}

/// Empty cells at the end of a row may count as columns, or not.
#[inline(always)]
fn has_all_columns(row: &Row) -> bool {
    let width = row.width();
    width <= COLUMN_COUNT && COLUMN_COUNT <= width + row.padding
}

#[cold]
fn wrong_width(source: &Source, line: &str, width: u32) -> Diagnostic {
    let message = format!("this line has {}, not {COLUMN_COUNT}", counted(width as usize, "column"));
    let code = if source.text().trim_end().ends_with(line) { Code::CutOff } else { Code::Syntax };
    source.problem(code, line, message).remedy("divide its columns with tabs, and write `_` in empty ones")
}

/// The lines of `part` without the entities and their links.
fn without_entities(source: &Source, part: &Part, fields: Option<&Fields>, node_lines: &[u32]) -> Original {
    let mut original = original::cut(Format::Conllu, part.rows(source), node_lines, |row, node, piece| {
        if node.is_some() {
            keep_token(row, piece);
        } else {
            original::keep_line(row, piece);
        }
    });
    if let Some(fields) = fields {
        original.fields = fields.names.iter().map(|&name| name.into()).collect();
    }
    original
}

/// `cells` are in the order of their nodes.
fn as_column(cells: &[(NodeId, &str)], node_count: usize) -> Column {
    let mut cells = cells.iter().peekable();
    let mut column = Column::default();
    for node in NodeId::all(node_count) {
        column.push(cells.next_if(|&&(marked, _)| marked == node).map_or("", |&(_, cell)| cell));
    }
    column
}

/// Appends the line of a node, with only those items of MISC that are not about coreference.
fn keep_token(row: &Row, piece: &mut String) {
    piece.reserve(row.text().len());
    // The cells run out early if the last ones are empty.
    let mut cells = row.cells_from(ID);
    for _ in ID..MISC {
        piece.push_str(cells.next().unwrap_or("_"));
        piece.push('\t');
    }
    let misc = cells.next().unwrap_or("");
    let kept: Vec<&str> = misc.split('|').filter(|&item| item != "_" && !is_coreference_item(item)).collect();
    piece.push_str(&kept.join("|"));
}

fn is_coreference_item(item: &str) -> bool {
    COREFERENCE_ITEMS.iter().any(|start| item.starts_with(start)) || links::is_link_item(item)
}
