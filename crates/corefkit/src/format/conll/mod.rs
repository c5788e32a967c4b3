//! CoNLL-2012 and SemEval-2010: a word on each line, and brackets in the last column.

mod columns;
mod syntax;
mod unread;

use super::brackets::{self, Ends, Labels, Open};
use super::parts::{Part, divide};
use super::row::{Row, Rows, rows};
use super::{Format, ReadContext, SAMPLE, original};
use crate::diagnostic::quoted;
use crate::model::{Document, Draft, Ending, Mention, Name, NodeId, Original, Span, Text, TextKind};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result, limits};
pub(crate) use columns::{BRACKET_COLUMN_NAMES, WORD_COLUMN_NAMES};
use columns::{Places, are_brackets, is_annotation};

pub(super) fn recognises(source: &Source) -> bool {
    let sample = rows(source, source.text(), 1).take(SAMPLE);
    if sample.clone().any(|row| row.directive("begin document").is_some()) {
        return true;
    }
    let mut tokens = sample.filter(Row::is_token);
    tokens.clone().all(|row| is_token_line(&row)) && tokens.any(|row| are_brackets(row.last()))
}

/// Whether a line is columns, and not prose that happens to end in a note such as `(1)`.
fn is_token_line(row: &Row) -> bool {
    if row.padding > 0 || row.text().contains('\t') {
        return true;
    }
    let has_token_number = || row.cells_from(0).take(3).any(columns::is_number);
    row.width() == 2 && is_annotation(row.last()) || row.width() >= 2 && has_token_number()
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let ReadContext { source, monitor, .. } = *reading;
    let mut scans = log.each(monitor, "reading", divide(source, "begin document", |_| false), |part, log| {
        Scan::of(reading, part, log)
    })?;
    settle_endings(&mut scans, reading, log)?;
    let layout = scans.iter().map(|scan| scan.layout).fold(Layout::NONE, Layout::widen);
    let mut documents = log.each(monitor, "reading", scans, |scan, log| scan.finish(reading, layout, log))?;
    unread::check(reading, &mut documents)?;
    Ok(documents)
}

/// Decides what a missing `#end document` means.
///
/// A document that another follows was not cut off by the end of the file. Nor does the last one's missing line say
/// anything if no document has one. Otherwise only another annotation of the same text can show that it is whole.
fn settle_endings(scans: &mut [Scan], reading: &ReadContext, log: &mut Log) -> Result<()> {
    let is_missing = |scan: &Scan| matches!(scan.ending, Ending::Missing(_));
    let are_never_written = scans.len() > 1 && scans.iter().all(is_missing);
    let last = scans.len() - 1;
    for (position, scan) in scans.iter_mut().enumerate() {
        let Ending::Missing(problem) = &scan.ending else { continue };
        if position < last || are_never_written {
            scan.ending = Ending::Unmarked;
        } else if !reading.options.is_compared {
            log.broken(Diagnostic::clone(problem))?;
            scan.ending = Ending::Unmarked;
        }
    }
    Ok(())
}

/// The `person` of GUM's label `person-1-Name`.
fn class_in(label: &str) -> Option<&str> {
    let (class, rest) = label.split_once('-')?;
    (class.len() > 2
        && class.bytes().all(|byte| byte.is_ascii_alphabetic())
        && rest.starts_with(|digit: char| digit.is_ascii_digit()))
    .then_some(class)
}

/// Where the lines of a file end.
#[derive(Clone, Copy)]
struct Layout {
    /// The most cells that a line fills: the last of them is the column of brackets.
    width: u32,
    /// The empty cells that every line ends with.
    padding: u32,
    /// The most cells that a line ending in a placeholder fills.
    placeholder_width: u32,
}

impl Layout {
    const NONE: Self = Self { width: 0, padding: u32::MAX, placeholder_width: 0 };

    fn widen(self, other: Self) -> Self {
        Self {
            width: self.width.max(other.width),
            padding: self.padding.min(other.padding),
            placeholder_width: self.placeholder_width.max(other.placeholder_width),
        }
    }

    /// The lines of a document without their brackets.
    fn original(self, rows: Rows, marked: &[Marked], draft: &Draft) -> Original {
        original::cut(Format::Conll, rows, &draft.lines, |row, node, piece| {
            let Some(node) = node else { return original::keep_line(row, piece) };
            let is_placeholder = row.ends_in_placeholder() && self.placeholder_width == self.width;
            match is_placeholder || marked.binary_search_by_key(&node, |line| line.node).is_ok() {
                true => piece.push_str(&row.text()[..row.text().len() - row.last().len()]),
                false => piece.extend([row.text(), if row.text().contains('\t') { "\t" } else { " " }]),
            }
        })
    }

    /// Whether a line's last filled cell is in the column of brackets.
    fn ends_in_brackets(self, line: &Marked) -> bool {
        // Sentences differ in width where there is a column for each predicate.
        let is_short = line.layout.width + line.layout.padding - self.padding < self.width;
        // A file that writes `-` for no mention does not also leave the cell empty or out.
        let is_always_filled = self.placeholder_width == self.width;
        line.layout.width == self.width
            || is_always_filled && is_short
            || (is_always_filled || is_short) && are_brackets(line.cell)
    }
}

/// Adds the words of the lines that say nothing else, which are most. Gives the first other line.
#[inline(never)]
fn take_unmarked<'a>(
    rows: &mut Rows<'a>,
    column: u32,
    padding: u32,
    around: &str,
    draft: &mut Draft,
) -> Option<Row<'a>> {
    let mut rest = rows.clone();
    let other = loop {
        match rest.next() {
            Some(row) if row.ends_in_placeholder() && row.padding >= padding && row.comment().is_none() => {
                draft.text.push_from(around, row.cell(column));
                draft.lines.push(row.line);
            }
            other => break other,
        }
    };
    *rows = rest;
    other
}

/// A line whose last filled cell is no placeholder.
struct Marked<'a> {
    node: NodeId,
    cell: &'a str,
    layout: Layout,
}

/// A document's words, and the lines that may hold brackets. Which do depends on the whole file.
struct Scan<'a> {
    part: Part<'a>,
    draft: Draft,
    marked: Vec<Marked<'a>>,
    layout: Layout,
    /// Whether the user named the column of brackets, so that all that is `marked` is from that.
    is_column_named: bool,
    ending: Ending,
}

impl<'a> Scan<'a> {
    fn of(reading: &ReadContext<'a>, part: Part<'a>, log: &mut Log) -> Result<Self> {
        let source = reading.source;
        let mut rows = part.rows(source);
        let places = Places::of(reading, rows.clone().filter(Row::is_token).take(SAMPLE))?;
        let word_column = places.word;
        let text = Text::new(if word_column.is_some() { TextKind::Words } else { TextKind::Unspelled });
        let mut draft = Draft { place: source.place(part.first_line), shares_labels: true, text, ..Draft::default() };
        draft.text.reserve(part.line_count as usize);
        draft.lines.reserve(part.line_count as usize);
        let (mut marked, mut layout) = (Vec::new(), Layout::NONE);
        let (mut inside, mut begins_sentence) = (!part.headed, true);
        while let Some(row) = match word_column {
            Some(column) if inside && !begins_sentence && places.brackets.is_none() => {
                take_unmarked(&mut rows, column, layout.padding, part.text, &mut draft)
            }
            _ => rows.next(),
        } {
            if row.is_blank() {
                draft.text.end_sentence();
                begins_sentence = true;
                continue;
            }

            if row.comment().is_some() && !places.is_word_with_hash(&row) {
                if let Some(name) = row.directive("begin document") {
                    draft.name = if name.is_empty() { Name::default() } else { Name::given(name) };
                    (draft.place, inside) = (source.place(row.line), true);
                }
                inside &= row.directive("end document").is_none();
            } else if inside {
                let node = draft.text.push_from(part.text, word_column.map_or("", |column| row.cell(column)));
                draft.lines.push(row.line);
                // A sentence's lines are equally wide, so counting the cells of each would be wasted.
                let is_counted = !row.ends_in_placeholder() || std::mem::take(&mut begins_sentence);
                let width = if is_counted { row.width() } else { 0 };
                let own = Layout {
                    width,
                    padding: row.padding,
                    placeholder_width: if row.ends_in_placeholder() { width } else { 0 },
                };
                layout = layout.widen(own);
                if let Some(cell) = places.marked_cell(&row, width) {
                    marked.push(Marked { node, cell, layout: own });
                    // A mention has brackets on two lines at most.
                    if marked.len() == 2 * limits::MENTIONS + 1 && marked.iter().all(|line| are_brackets(line.cell)) {
                        return Err(draft.too_many_mentions());
                    }
                }
            } else {
                let problem = source.problem(Code::Syntax, row.text(), "this line is outside any document");
                log.broken(
                    problem.remedy("put it between `#begin document` and `#end document`, or begin it with `#`"),
                )?;
            }
        }
        let mut ending = if part.headed { Ending::Whole } else { Ending::Unmarked };
        if inside && part.headed {
            let message = format!("{} has no `#end document`: it seems to be cut off", quoted(&draft.name.plain()));
            let last = source.lines(part.text.trim_end()).last().unwrap_or(part.text);
            let problem = source.problem(Code::CutOff, last, message).remedy("if it is whole, add that line");
            ending = Ending::Missing(Box::new(problem));
        }
        if reading.options.extras.parse_bits || !reading.options.columns.is_empty() {
            let mut lines = draft.lines.iter().peekable();
            let tokens: Vec<Row> = part.rows(source).filter(|row| lines.next_if_eq(&&row.line).is_some()).collect();
            draft.syntax = syntax::read(tokens.iter().copied(), word_column, reading.options);
        }
        draft.text.forget_placeholders();
        Ok(Self { part, draft, marked, layout, is_column_named: places.brackets.is_some(), ending })
    }

    fn finish(self, reading: &ReadContext<'a>, layout: Layout, log: &mut Log) -> Result<Document> {
        let source = reading.source;
        let Self { part, mut draft, mut marked, is_column_named, ending, .. } = self;
        marked.retain(|line| is_column_named || layout.ends_in_brackets(line));
        if reading.options.extras.original && matches!(ending, Ending::Whole) && !is_column_named {
            draft.syntax.original = Some(layout.original(part.rows(source), &marked, &draft));
        }
        let (mut labels, mut open) = (Labels::for_mentions(marked.len()), Open::new(source));
        let mut found = Vec::new();
        draft.mentions.as_mut_vec().reserve(marked.len());
        for &Marked { node, cell, .. } in &marked {
            for bracket in brackets::split(cell, true) {
                match bracket {
                    Ok(bracket) if bracket.label.bytes().all(|byte| byte != b'*') => found.push(bracket),
                    Ok(brackets::Bracket { written, .. }) | Err(written) => {
                        let message = format!("{} is not an entity's bracket", quoted(written));
                        let problem = source.problem(Code::Syntax, written, message);
                        let option = reading.options.option("columns");
                        let remedy =
                            format!("write `(7`, `7)`, `(7)` or `-`, or name another column with {option} coref=N");
                        log.broken(problem.remedy(remedy))?;
                    }
                }
            }
            // As in the reference scorer, the order inside a cell means nothing.
            found.sort_by_key(|bracket| bracket.ends as u8);
            for bracket in found.drain(..) {
                let begun = match bracket.ends {
                    Ends::Closes => open.close(&bracket, log)?,
                    Ends::Both => Some((node, labels.entity(bracket.label, &mut draft))),
                    Ends::Opens => {
                        open.open(&bracket, (node, labels.entity(bracket.label, &mut draft)), log).map(|()| None)?
                    }
                };
                if let Some((start, entity)) = begun {
                    let line = draft.lines[start as usize];
                    let mut mention = Mention::new(Span::new(start, node + 1), entity).on_line(line);
                    if let Some(class) = reading.options.extras.tags.then(|| class_in(bracket.label)).flatten() {
                        mention.detail_mut().attributes.push(("etype".into(), class.into()));
                    }
                    draft.mentions.push(mention);
                }
            }
        }
        open.finish(log)?;
        let mut document = draft.finish(log)?;
        document.provenance.ending = ending;
        Ok(document)
    }
}
