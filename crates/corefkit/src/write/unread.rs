//! Finds what only the lines of a source hold, and is therefore lost in any other format.

use super::layout::original;
use super::strings::{split_at_each, split_off_last_line, split_once_at};
use crate::format::notation::{DECLARATION, ID_PREFIX, NO_WORD, NO_WORDS, Note};
use crate::model::{Column, Document, NodeId, Original};
use crate::{Format, Id};

/// Whether `document` was read from lines with columns or comments that say more than its words and tags.
pub(super) fn has_unread_columns(document: &Document) -> bool {
    if document.syntax().has_lost_columns {
        return true;
    }
    if let Some(original) = original(document, Format::Conll) {
        return says_more_in_conll(document, original);
    }
    let Some(original) = original(document, Format::Conllu) else { return false };
    original.pieces.iter().flat_map(|piece| piece.lines()).any(says_more_in_conllu)
}

fn says_more_in_conll(document: &Document, original: &Original) -> bool {
    let tags = document.syntax().column(Column::POS);
    let mut margins = Margins::default();
    for (node, piece) in NodeId::all(original.pieces.len()).zip(&original.pieces) {
        let read = ReadCells { word: document.text().word(node), tag: tags.map_or("", |tags| tags.get(node)) };
        let (above, row) = split_off_last_line(piece);
        if !above.is_empty() && above.lines().any(|line| read.lacks_something_in(line)) {
            return true;
        }
        let says_more = match margins.strip_from(row) {
            Some(middle) => read.lacks_one_of(middle),
            None => {
                margins = Margins::find(row);
                read.lacks_something_in(row)
            }
        };
        if says_more {
            return true;
        }
    }
    false
}

/// What was read from a row of CoNLL-2012.
struct ReadCells<'a> {
    word: &'a str,
    tag: &'a str,
}

impl ReadCells<'_> {
    fn lacks_something_in(&self, line: &str) -> bool {
        if let Some(comment) = line.strip_prefix('#') {
            return !starts_with_any(comment, &["begin document", "end document"]);
        }
        // The first cell names the document.
        let after_name = line.trim_ascii_start().trim_start_matches(|character: char| !character.is_ascii_whitespace());
        self.lacks_one_of(after_name)
    }

    #[inline]
    fn lacks_one_of(&self, cells: &str) -> bool {
        // Most rows have only numbers before their word, and nothing after it. They need not be split.
        if let Some(before_word) = cells.strip_suffix(self.word)
            && before_word.ends_with('\t')
            && before_word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'\t')
            && self.word.bytes().all(|byte| byte > b' ')
        {
            return false;
        }
        cells.split_ascii_whitespace().any(|cell| !cell.bytes().all(is_filler) && cell != self.word && cell != self.tag)
    }
}

/// Placeholders say nothing, and numbers only count parts and words.
fn is_filler(byte: u8) -> bool {
    matches!(byte, b'-' | b'_' | b'*' | b'0'..=b'9')
}

/// The two ends of a row of CoNLL-2012, which say nothing.
///
/// They are most of its bytes, and the next row nearly always has the same. Comparing them is several times quicker
/// than going through their cells. In `story 0 7 cat _ _ * `, they are `story ` and ` _ _ * `.
#[derive(Default)]
struct Margins<'a> {
    /// The first cell, with the divider after it. Empty if no margins are known.
    name: &'a str,
    /// The fillers at the end, from the divider before them.
    fillers: &'a str,
}

impl<'a> Margins<'a> {
    fn find(row: &'a str) -> Self {
        let Some(name_end) = row.bytes().position(|byte| byte.is_ascii_whitespace()) else { return Self::default() };
        if name_end == 0 || row.starts_with('#') {
            return Self::default();
        }
        let (name, cells) = row.split_at(name_end + 1);
        let mut fillers_start = cells.len();
        for (offset, byte) in cells.bytes().enumerate().rev() {
            if byte.is_ascii_whitespace() {
                fillers_start = offset;
            } else if !is_filler(byte) {
                break;
            }
        }
        Self { name, fillers: &cells[fillers_start..] }
    }

    /// The cells between the margins, if `row` has them.
    #[inline]
    fn strip_from<'r>(&self, row: &'r str) -> Option<&'r str> {
        if self.name.is_empty() {
            return None;
        }
        row.strip_prefix(self.name)?.strip_suffix(self.fillers)
    }
}

fn says_more_in_conllu(line: &str) -> bool {
    if let Some(comment) = line.strip_prefix('#') {
        return !starts_with_any(comment, &["newdoc", "sent_id", "text =", DECLARATION, ID_PREFIX, NO_WORDS]);
    }
    let Some((id, _)) = split_once_at(line, b'\t') else { return false };
    let (_, misc) = line.rsplit_once('\t').expect("the line has a tab");
    let is_multiword_token = id.contains('-');
    is_multiword_token || !split_at_each(misc, b'|').all(is_read_from_misc)
}

fn is_read_from_misc(item: &str) -> bool {
    matches!(item, "" | "_" | "SpaceAfter=No" | NO_WORD) || item.starts_with(Note::START)
}

fn starts_with_any(comment: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| comment.trim_start().starts_with(start))
}
