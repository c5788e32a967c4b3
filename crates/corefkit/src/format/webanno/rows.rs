//! Reads the rows of a TSV file into words and sentences, and passes their cells on.

use super::cells::{number_pair, unescaped};
use super::header::{DeclaredLayer, Header};
use super::lines::{LEADING_COLUMNS, Line, lines};
use super::markables::Markables;
use super::token::{PendingToken, Row};
use crate::diagnostic::counted;
use crate::format::ReadContext;
use crate::format::links::Graph;
use crate::model::{Text, TextKind};
use crate::source::{Source, offset_in};
use crate::{Code, Diagnostic, Log, Result};

/// The text, and the markables of `layer`.
pub(super) fn read<'a>(
    context: &'a ReadContext<'a>,
    header: &Header<'a>,
    layer: Option<&DeclaredLayer<'a>>,
    log: &mut Log,
) -> Result<(Text, Graph<'a>)> {
    let mut reader = RowReader {
        source: context.source,
        width: LEADING_COLUMNS + header.column_count,
        text: Text::new(TextKind::Words),
        markables: layer.map(|layer| Markables::new(context, header, layer)),
        token: PendingToken::default(),
        sentence_number: None,
        last_sentence: None,
    };
    let mut fields = Vec::new();
    for line in lines(context.source) {
        if line.is_row() {
            line.split_into(&mut fields);
            reader.add_row(line, &fields, log)?;
        } else {
            reader.add_comment(line.text, log)?;
        }
    }
    reader.flush_token(log)?;
    reader.check_last_sentence(log)?;
    let graph = match reader.markables {
        Some(markables) => markables.finish(log),
        None => Graph::new(context),
    };
    Ok((reader.text, graph))
}

struct RowReader<'a> {
    source: &'a Source<'a>,
    /// The number of fields that each row must have.
    width: usize,
    text: Text,
    /// None if no layer is read.
    markables: Option<Markables<'a>>,
    token: PendingToken<'a>,
    /// That of the last token: the 2 in `2-5`.
    sentence_number: Option<u32>,
    last_sentence: Option<AnnouncedSentence<'a>>,
}

/// What a `#Text=` line says that the rows after it spell.
struct AnnouncedSentence<'a> {
    written: &'a str,
    /// Where their words begin in the text's content.
    start: usize,
}

/// `2-5` is the fifth token of the second sentence, and `2-5.1` a part of it.
struct Address<'a> {
    sentence_number: u32,
    /// For a part, the address of its token.
    part_of: Option<&'a str>,
}

impl<'a> Address<'a> {
    fn parse(written: &'a str) -> Option<Self> {
        let part_of = written.bytes().position(|byte| byte == b'.').map(|dot| &written[..dot]);
        let (sentence_number, _token_number) = number_pair(part_of.unwrap_or(written), b'-')?;
        Some(Self { sentence_number, part_of })
    }
}

impl<'a> RowReader<'a> {
    fn add_comment(&mut self, line: &'a str, log: &mut Log) -> Result<()> {
        self.flush_token(log)?;
        if let Some(written) = line.strip_prefix("#Text=") {
            self.last_sentence = Some(AnnouncedSentence { written, start: self.text.content().len() });
        }
        if line.starts_with("#FORMAT=") && self.sentence_number.is_some() {
            let problem = self.source.problem(Code::Syntax, line, "a second document begins here");
            return Err(problem.remedy("keep each document in a file of its own").into());
        }
        Ok(())
    }

    fn add_row(&mut self, line: Line, fields: &[&'a str], log: &mut Log) -> Result<()> {
        if fields.len() != self.width {
            return log.broken(self.wrong_width(line.text, fields.len()));
        }
        let &[written_address, offsets, written_word, ref cells @ ..] = fields else {
            unreachable!("the width includes the leading columns");
        };
        let Some(address) = Address::parse(written_address) else { return log.broken(self.misplaced(line.text)) };
        let Some((begin, end)) = number_pair(offsets, b'-') else { return log.broken(self.misplaced(line.text)) };
        let is_stray_part = address.part_of.is_some() && address.part_of != self.token.address();
        if is_stray_part || begin > end {
            return log.broken(self.misplaced(line.text));
        }
        if address.part_of.is_none() {
            self.flush_token(log)?;
            if self.sentence_number != Some(address.sentence_number) {
                self.sentence_number = Some(address.sentence_number);
                self.text.end_sentence();
            }
        }
        self.token.push(Row { line: line.number, address: written_address, begin, end, written_word }, cells);
        Ok(())
    }

    fn flush_token(&mut self, log: &mut Log) -> Result<()> {
        self.token.flush(self.source, &mut self.text, self.markables.as_mut(), log)
    }

    fn wrong_width(&self, line: &str, field_count: usize) -> Diagnostic {
        let file = self.source.text();
        let after_line = &file[offset_in(file, line) + line.len()..];
        let is_cut_off = field_count < self.width && after_line.trim_start().is_empty();
        let code = if is_cut_off { Code::CutOff } else { Code::Syntax };
        let columns = counted(field_count, "column");
        let message = format!("the row has {columns}, where the header calls for {}", self.width);
        self.source.problem(code, line, message).remedy("separate the columns with tabs, or export the file again")
    }

    fn misplaced(&self, line: &str) -> Diagnostic {
        let problem =
            self.source.problem(Code::Syntax, line, "the row does not begin with a token's place and offsets");
        problem.remedy("write them as in `2-5` and `31-36`, with a part `2-5.1` after its token")
    }

    /// A file that is cut off between two rows has fewer letters in them than its last `#Text=` line has.
    fn check_last_sentence(&self, log: &mut Log) -> Result<()> {
        let Some(sentence) = &self.last_sentence else { return Ok(()) };
        if letter_count(&self.text.content()[sentence.start..]) >= letter_count(&unescaped(sentence.written)) {
            return Ok(());
        }
        let message = "the file ends before all the rows of this sentence";
        log.broken(self.source.problem(Code::CutOff, sentence.written, message).remedy("export the file again"))
    }
}

fn letter_count(text: &str) -> usize {
    text.chars().filter(|character| character.is_alphanumeric()).count()
}
