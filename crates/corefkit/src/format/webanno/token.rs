//! A token, with the rows of its parts.
//!
//! Where an annotation covers only part of a token, that part has a row of its own after the token's:
//!
//! ```text
//! 2-5      31-40    Bees-hive    _
//! 2-5.1    31-35    Bees         *->1-1
//! ```

use std::borrow::Cow;

use super::annotation::AnnotatedRow;
use super::cells::unescaped;
use super::cutting;
use super::markables::Markables;
use crate::diagnostic::quoted;
use crate::model::utf16::Utf16Offsets;
use crate::model::{Bytes, Span, Text};
use crate::source::Source;
use crate::{Code, Log, Result};

/// The leading columns of a token, or of a part of one.
pub(super) struct Row<'a> {
    pub line: u32,
    /// As in `2-5`, or `2-5.1` for a part.
    pub address: &'a str,
    /// In UTF-16 code units from the start of the document.
    pub begin: u32,
    /// Likewise, and not before `begin`.
    pub end: u32,
    pub written_word: &'a str,
}

impl<'a> Row<'a> {
    /// Versions differ in whether they escape the word. They did not if it is as long as its offsets say.
    fn word(&self) -> Cow<'a, str> {
        let word = unescaped(self.written_word);
        let has_backslash = matches!(word, Cow::Owned(_));
        if has_backslash && self.written_word.encode_utf16().count() as u32 == self.end - self.begin {
            return self.written_word.into();
        }
        word
    }

    /// Where this part is in `token_word`, which is that of `token` and has these `offsets`.
    fn place_in(&self, token: &Row, token_word: &str, offsets: &Utf16Offsets) -> Option<Span<Bytes>> {
        let part = self.word();
        let begin = self.begin.checked_sub(token.begin)?;
        if let Some(stated) = offsets.bytes(token_word, begin, self.end - token.begin)
            && token_word[stated.range()].trim() == part
        {
            return Some(stated);
        }
        // Offsets no longer fit where an editor has composed or decomposed accents.
        let start = token_word.find(&*part)?;
        Some(Span::new(start as u32, (start + part.len()) as u32))
    }

    fn annotated<'c>(&self, cells: &'c [&'a str], nodes: Span) -> AnnotatedRow<'a, 'c> {
        AnnotatedRow { line: self.line, address: self.address, cells, nodes }
    }
}

/// The rows of the token that is being read. It cannot be cut into nodes until all of them are known.
#[derive(Default)]
pub(super) struct PendingToken<'a> {
    /// The token's own row, and then those of its parts.
    rows: Vec<Row<'a>>,
    /// The cells of all the rows in one list, which spares an allocation for each. Each row has equally many.
    cells: Vec<&'a str>,
}

impl<'a> PendingToken<'a> {
    pub fn address(&self) -> Option<&'a str> {
        self.rows.first().map(|token| token.address)
    }

    pub fn push(&mut self, row: Row<'a>, cells: &[&'a str]) {
        self.rows.push(row);
        self.cells.extend_from_slice(cells);
    }

    /// Moves the token to `text`, and its annotations to `markables` if a layer is read.
    pub fn flush(
        &mut self,
        source: &Source,
        text: &mut Text,
        markables: Option<&mut Markables<'a>>,
        log: &mut Log,
    ) -> Result<()> {
        let Some((token, parts)) = self.rows.split_first() else { return Ok(()) };
        let word = token.word();
        if !parts.is_empty() {
            let rows = self.push_cut_token(token, &word, source, text, log)?;
            if let Some(markables) = markables {
                for row in &rows {
                    markables.add(row, log)?;
                }
            }
        } else if !self.is_placeholder(token, &word) {
            let node = text.push_from(source.text(), &word);
            if let Some(markables) = markables {
                markables.add(&token.annotated(&self.cells, Span::of_node(node)), log)?;
            }
        }
        self.rows.clear();
        self.cells.clear();
        Ok(())
    }

    /// An empty document has a token without width, since INCEpTION refuses a file without any.
    fn is_placeholder(&self, token: &Row, word: &str) -> bool {
        token.end == 0 && word.is_empty() && self.cells.iter().all(|&cell| cell == "_")
    }

    /// Appends `word`, cut where its parts begin and end. Gives each row that is not broken, with its nodes.
    fn push_cut_token(
        &self,
        token: &Row<'a>,
        word: &str,
        source: &Source,
        text: &mut Text,
        log: &mut Log,
    ) -> Result<Vec<AnnotatedRow<'a, '_>>> {
        let whole = Span::new(0, word.len() as u32);
        let offsets = Utf16Offsets::new(word);
        let mut sound_rows = vec![(token, self.cells_of_row(0))];
        let mut marked = vec![whole];
        for (position, part) in self.rows.iter().enumerate().skip(1) {
            if let Some(bytes) = part.place_in(token, word, &offsets) {
                sound_rows.push((part, self.cells_of_row(position)));
                marked.push(bytes);
            } else {
                let message = format!("{} is no part of {}", quoted(part.written_word), quoted(word));
                log.broken(source.problem(Code::Span, part.address, message).remedy("correct the row"))?;
            }
        }
        let nodes = cutting::push_tokens(text, word, &[whole], &[], &marked);
        Ok(sound_rows.into_iter().zip(nodes).map(|((row, cells), nodes)| row.annotated(cells, nodes)).collect())
    }

    fn cells_of_row(&self, position: usize) -> &[&'a str] {
        let width = self.cells.len() / self.rows.len();
        &self.cells[position * width..(position + 1) * width]
    }
}
