//! The first pass over a document: its words, its layout, and the lines that may hold brackets.
//!
//! Most lines end in `-` and give nothing but a word. Since the lines of a sentence are equally wide, only the first
//! such line is measured. The others go through [`take_plain_words`], where most of the time is spent.

use super::columns::{BEGIN_DOCUMENT, END_DOCUMENT, MainColumns, are_brackets};
use super::layout::{Layout, MarkedLine};
use super::syntax;
use crate::diagnostic::quoted;
use crate::format::parts::Part;
use crate::format::row::{Row, Rows};
use crate::format::{ReadContext, SAMPLE};
use crate::model::{Draft, Ending, Name, Text, TextKind};
use crate::source::Source;
use crate::{Code, Log, Result, limits};

/// More lines with brackets than this are too many mentions, since a mention has brackets on two lines at most.
const MOST_MARKED_LINES: usize = 2 * limits::MENTIONS;

/// A document without its mentions.
pub(super) struct Scan<'a> {
    pub part: Part<'a>,
    pub columns: MainColumns,
    pub draft: Draft,
    pub marked: Vec<MarkedLine<'a>>,
    pub layout: Layout,
    pub ending: Ending,
}

impl<'a> Scan<'a> {
    pub fn read(context: &ReadContext<'a>, part: Part<'a>, log: &mut Log) -> Result<Self> {
        let source = context.source;
        let mut rows = part.rows(source);
        let columns = MainColumns::find(context, rows.clone().filter(Row::is_token).take(SAMPLE))?;
        let mut scanner = Scanner::new(source, &part, columns);
        while let Some(row) = scanner.next_row(&mut rows) {
            scanner.take_row(&row, log)?;
        }
        let ending = scanner.ending(&part);
        let Scanner { mut draft, marked, layout, .. } = scanner;
        if context.options.layers.parse_bits || !context.options.columns.is_empty() {
            let tokens = rows_on_lines(part.rows(source), &draft.lines);
            draft.syntax = syntax::read(&tokens, columns.word, context.options);
        }
        draft.text.forget_placeholders();
        Ok(Self { part, columns, draft, marked, layout, ending })
    }
}

/// A scan under way. Its methods for each line are inlined, to make one loop.
struct Scanner<'a> {
    source: &'a Source<'a>,
    part_text: &'a str,
    columns: MainColumns,
    draft: Draft,
    marked: Vec<MarkedLine<'a>>,
    layout: Layout,
    /// Whether the line is between `#begin document` and `#end document`, or the file has no headers.
    is_in_document: bool,
    /// Whether `layout` has the width of a line of this sentence that ends in a placeholder.
    is_sentence_measured: bool,
}

impl<'a> Scanner<'a> {
    fn new(source: &'a Source<'a>, part: &Part<'a>, columns: MainColumns) -> Self {
        let text = Text::new(if columns.word.is_some() { TextKind::Words } else { TextKind::Unspelled });
        let mut draft = Draft { place: source.place(part.first_line), shares_labels: true, text, ..Draft::default() };
        let most_nodes = part.line_count as usize;
        draft.text.reserve(most_nodes);
        draft.lines.reserve(most_nodes);
        Self {
            source,
            part_text: part.text,
            columns,
            draft,
            marked: Vec::new(),
            layout: Layout::EMPTY,
            is_in_document: !part.headed,
            is_sentence_measured: false,
        }
    }

    /// The next row that needs [`Self::take_row`]. The plain words before it are taken on the way.
    #[inline(always)]
    fn next_row(&mut self, rows: &mut Rows<'a>) -> Option<Row<'a>> {
        if let Some(word_column) = self.columns.word
            && self.columns.brackets.is_none()
            && self.is_in_document
            && self.is_sentence_measured
        {
            return take_plain_words(rows, word_column, self.layout.padding, self.part_text, &mut self.draft);
        }
        rows.next()
    }

    #[inline(always)]
    fn take_row(&mut self, row: &Row<'a>, log: &mut Log) -> Result<()> {
        if row.is_blank() {
            self.draft.text.end_sentence();
            self.is_sentence_measured = false;
        } else if row.comment().is_some() && !self.columns.is_word_with_hash(row) {
            self.take_comment(row);
        } else if self.is_in_document {
            self.take_token(row)?;
        } else {
            let problem = self.source.problem(Code::Syntax, row.text(), "this line is outside any document");
            log.broken(problem.remedy("put it between `#begin document` and `#end document`, or begin it with `#`"))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn take_comment(&mut self, row: &Row) {
        if let Some(name) = row.directive(BEGIN_DOCUMENT) {
            self.draft.name = if name.is_empty() { Name::default() } else { Name::given(name) };
            self.draft.place = self.source.place(row.line);
            self.is_in_document = true;
        } else if row.directive(END_DOCUMENT).is_some() {
            self.is_in_document = false;
        }
    }

    #[inline(always)]
    fn take_token(&mut self, row: &Row<'a>) -> Result<()> {
        let word = self.columns.word.map_or("", |column| row.cell(column));
        let node = self.draft.text.push_from(self.part_text, word);
        self.draft.lines.push(row.line);
        // A line that is not measured counts as 0 cells, which widens no layout.
        let is_width_known = row.ends_in_placeholder() && self.is_sentence_measured;
        let width = if is_width_known { 0 } else { row.width() };
        self.is_sentence_measured |= row.ends_in_placeholder();
        self.layout.add(row, width);
        if let Some(cell) = self.columns.marked_cell(row, width) {
            self.marked.push(MarkedLine { node, cell, width, padding: row.padding });
            // This is checked once, on passing the limit, so that a huge document is refused early.
            if self.marked.len() == MOST_MARKED_LINES + 1 && self.marked.iter().all(|line| are_brackets(line.cell)) {
                return Err(self.draft.too_many_mentions());
            }
        }
        Ok(())
    }

    /// How the document ends, once all rows of its `part` are taken.
    fn ending(&self, part: &Part) -> Ending {
        if !part.headed {
            return Ending::Unmarked;
        }
        if !self.is_in_document {
            return Ending::Whole;
        }
        let message = format!("{} has no `#end document`: it seems to be cut off", quoted(&self.draft.name.plain()));
        let last_line = self.source.lines(part.text.trim_end()).last().expect("the part has at least its header");
        let problem = self.source.problem(Code::CutOff, last_line, message).remedy("if it is whole, add that line");
        Ending::Missing(Box::new(problem))
    }
}

/// Adds the words of the lines that have no brackets and do not change the layout. Gives the first other line.
///
/// `least_padding` is the layout's. As a function of its own, this small loop has all the registers to itself.
#[inline(never)]
fn take_plain_words<'a>(
    rows: &mut Rows<'a>,
    word_column: u32,
    least_padding: u32,
    part_text: &str,
    draft: &mut Draft,
) -> Option<Row<'a>> {
    // A local copy can stay in registers, where `rows` would be written to memory for each line.
    let mut rest = rows.clone();
    let other = loop {
        match rest.next() {
            Some(row) if row.ends_in_placeholder() && row.padding >= least_padding && row.comment().is_none() => {
                draft.text.push_from(part_text, row.cell(word_column));
                draft.lines.push(row.line);
            }
            other => break other,
        }
    };
    *rows = rest;
    other
}

/// The `rows` whose numbers are in `lines`, which are in order.
fn rows_on_lines<'a>(rows: Rows<'a>, lines: &[u32]) -> Vec<Row<'a>> {
    let mut found = Vec::with_capacity(lines.len());
    for row in rows {
        if lines.get(found.len()) == Some(&row.line) {
            found.push(row);
        }
    }
    found
}
