//! WebAnno and INCEpTION TSV 3: a row for each token, and columns for each layer.

mod cells;
mod header;
pub(super) mod layers;
mod markables;

use std::borrow::Cow;

use super::links::Graph;
use super::{ReadContext, layer_choice};
use crate::diagnostic::{counted, quoted};
use crate::model::{Bytes, Document, Draft, Name, Span, Text, TextKind};
use crate::source::{Source, offset_in};
use crate::{Code, Log, Result};
use cells::{pair, unescaped};
use header::Layer;
use layers::Utf16;
use markables::Markables;

/// A row's address, offsets and word come before the layers.
const LEADING_COLUMNS: usize = 3;

pub(super) fn recognises(source: &Source) -> bool {
    source.text().trim_start().starts_with("#FORMAT=WebAnno TSV 3")
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let source = reading.source;
    let layers = header::layers(source)?;
    let (possible, candidates) = header::candidates(source, &layers);
    let (chosen, layering) = layer_choice::choose(&candidates, reading.options);
    let (text, graph) = read_rows(reading, &layers, chosen.map(|position| possible[position]), log)?;
    let draft = Draft { place: source.place(1), ..Draft::new(Name::default(), text) };
    let mut document = graph.finish(draft, log)?;
    document.provenance.layering = layering;
    Ok(vec![document])
}

/// The lines that are not blank, with their numbers. The text's own carriage returns are escaped, so any ends a line.
fn lines<'a>(source: &'a Source) -> impl Iterator<Item = (u32, &'a str)> {
    let numbered = (1..).zip(source.lines(source.text()));
    let split = numbered.flat_map(|(number, line)| line.split('\r').map(move |line| (number, line.trim_ascii())));
    split.filter(|(_, line)| !line.is_empty())
}

/// A token, or a part of one.
struct Row<'a> {
    number: u32,
    /// As in `2-5`, or `2-5.1` for a part.
    address: &'a str,
    begin: u32,
    end: u32,
    written: &'a str,
}

impl<'a> Row<'a> {
    /// Versions differ in whether they escape the word, which its offsets tell.
    fn word(&self) -> Cow<'a, str> {
        match unescaped(self.written) {
            Cow::Owned(_) if self.written.encode_utf16().count() as u32 == self.end - self.begin => self.written.into(),
            word => word,
        }
    }

    /// Where this part is in its token.
    fn within(&self, token: &Row, word: &str, offsets: &Utf16) -> Option<Span<Bytes>> {
        let part = self.word();
        let stated = offsets.bytes(word, self.begin.checked_sub(token.begin)?, self.end - token.begin);
        // Offsets no longer fit where an editor has composed or decomposed accents.
        let found = || word.find(&*part).map(|at| Span::new(at as u32, (at + part.len()) as u32));
        stated.filter(|span| word[span.range()].trim() == part).or_else(found)
    }
}

/// A token's row and those of its parts, which must all be known before the token is cut.
#[derive(Default)]
struct Token<'a> {
    rows: Vec<Row<'a>>,
    /// The annotation cells of all the rows.
    cells: Vec<&'a str>,
}

impl<'a> Token<'a> {
    fn flush(
        &mut self,
        source: &'a Source,
        text: &mut Text,
        markables: &mut Option<Markables<'a>>,
        log: &mut Log,
    ) -> Result<()> {
        let Some((token, parts)) = self.rows.split_first() else { return Ok(()) };
        let word = token.word();
        if parts.is_empty() && token.end == 0 && word.is_empty() && self.cells.iter().all(|&cell| cell == "_") {
            // An empty document has this token, since INCEpTION refuses a file without any.
        } else if parts.is_empty() {
            let node = text.push_from(source.text(), &word);
            markables.iter_mut().try_for_each(|markables| markables.add(token, &self.cells, Span::at(node), log))?;
        } else {
            let (whole, offsets) = (Span::new(0, word.len() as u32), Utf16::new(&word));
            let mut rows = vec![(0, whole)];
            for (index, part) in (1..).zip(parts) {
                match part.within(token, &word, &offsets) {
                    Some(span) => rows.push((index, span)),
                    None => {
                        let message = format!("{} is no part of {}", quoted(part.written), quoted(&word));
                        log.broken(source.problem(Code::Span, part.address, message).remedy("correct the row"))?;
                    }
                }
            }
            let marked: Vec<_> = rows.iter().map(|&(_, span)| span).collect();
            let width = self.cells.len() / self.rows.len();
            for (&(index, _), nodes) in rows.iter().zip(layers::push_cut(text, &word, &[whole], &[], &marked)) {
                let (row, cells) = (&self.rows[index], &self.cells[index * width..][..width]);
                markables.iter_mut().try_for_each(|markables| markables.add(row, cells, nodes, log))?;
            }
        }
        self.rows.clear();
        self.cells.clear();
        Ok(())
    }
}

/// Cells are short, so a plain loop beats a search for each tab.
fn split<'a>(line: &'a str, fields: &mut Vec<&'a str>) {
    fields.clear();
    let mut start = 0;
    for (at, _) in line.bytes().enumerate().filter(|&(_, byte)| byte == b'\t') {
        fields.push(line[std::mem::replace(&mut start, at + 1)..at].trim_ascii());
    }
    fields.push(line[start..].trim_ascii());
}

fn read_rows<'a>(
    reading: &'a ReadContext<'a>,
    layers: &'a [Layer<'a>],
    chosen: Option<&'a Layer<'a>>,
    log: &mut Log,
) -> Result<(Text, Graph<'a>)> {
    let source = reading.source;
    let width = LEADING_COLUMNS + layers.last().map_or(0, |layer| layer.columns.end);
    let mut markables = chosen.map(|layer| Markables::new(reading, layer, layers));
    let (mut text, mut token, mut fields) = (Text::new(TextKind::Words), Token::default(), Vec::new());
    let (mut sentence, mut last_text) = (None, None);
    for (number, line) in lines(source) {
        if line.starts_with('#') {
            token.flush(source, &mut text, &mut markables, log)?;
            last_text = line.strip_prefix("#Text=").map(|written| (written, text.content().len())).or(last_text);
            if line.starts_with("#FORMAT=") && sentence.is_some() {
                let problem = source.problem(Code::Syntax, line, "a second document begins here");
                return Err(problem.remedy("keep each document in a file of its own").into());
            }
            continue;
        }
        split(line, &mut fields);
        if fields.len() != width {
            let is_cut = fields.len() < width
                && source.text()[offset_in(source.text(), line) + line.len()..].trim_start().is_empty();
            let message =
                format!("the row has {}, where the header calls for {width}", counted(fields.len(), "column"));
            let problem = source.problem(if is_cut { Code::CutOff } else { Code::Syntax }, line, message);
            log.broken(problem.remedy("separate the columns with tabs, or export the file again"))?;
            continue;
        }
        let address = fields[0];
        let dot = address.bytes().position(|byte| byte == b'.');
        let owner = &address[..dot.unwrap_or(address.len())];
        let is_placed = dot.is_none() || token.rows.first().is_some_and(|token| token.address == owner);
        let numbers = pair(owner, b'-').zip(pair(fields[1], b'-').filter(|(begin, end)| is_placed && begin <= end));
        let Some(((in_sentence, _), (begin, end))) = numbers else {
            let problem = source.problem(Code::Syntax, line, "the row does not begin with a token's place and offsets");
            log.broken(problem.remedy("write them as in `2-5` and `31-36`, with a part `2-5.1` after its token"))?;
            continue;
        };
        if dot.is_none() {
            token.flush(source, &mut text, &mut markables, log)?;
            if sentence.replace(in_sentence) != Some(in_sentence) {
                text.end_sentence();
            }
        }
        token.rows.push(Row { number, address, begin, end, written: fields[2] });
        token.cells.extend_from_slice(&fields[LEADING_COLUMNS..]);
    }
    token.flush(source, &mut text, &mut markables, log)?;
    let letters = |text: &str| text.chars().filter(|character| character.is_alphanumeric()).count();
    if let Some((written, start)) = last_text
        && letters(&text.content()[start..]) < letters(&unescaped(written))
    {
        let problem = source.problem(Code::CutOff, written, "the file ends before all the rows of this sentence");
        log.broken(problem.remedy("export the file again"))?;
    }
    Ok((text, markables.map_or_else(|| Graph::new(reading), |markables| markables.finish(log))))
}
