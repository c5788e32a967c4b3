//! Finds what only the lines of a source hold, and is therefore lost in any other format.

use super::original;
use crate::Format;
use crate::format::notation::{ID_PREFIX, NO_WORD, NO_WORDS, Note};
use crate::model::{Column, Document};

/// Whether `document` was read from lines with columns or comments that say more than its words and tags.
pub(super) fn has_unread_columns(document: &Document) -> bool {
    if let Some(original) = original(document, Format::Conll) {
        let tags = document.syntax().column(Column::POS);
        return (0..).zip(&original.pieces).any(|(node, piece)| {
            let read = [document.text().word(node), tags.map_or("", |tags| tags.get(node))];
            piece.lines().any(|line| says_more_in_conll(line, read))
        });
    }
    original(document, Format::Conllu)
        .is_some_and(|original| original.pieces.iter().flat_map(|piece| piece.lines()).any(says_more_in_conllu))
}

/// The first cell names the document, and numbers count parts and words.
fn says_more_in_conll(line: &str, read: [&str; 2]) -> bool {
    if let Some(comment) = line.strip_prefix('#') {
        return !["begin document", "end document"].iter().any(|known| comment.trim_start().starts_with(known));
    }
    let mut cells = line.split_ascii_whitespace().skip(1);
    cells.any(|cell| {
        let is_filler = cell.bytes().all(|byte| matches!(byte, b'-' | b'_' | b'*' | b'0'..=b'9'));
        !is_filler && !read.contains(&cell)
    })
}

fn says_more_in_conllu(line: &str) -> bool {
    if let Some(comment) = line.strip_prefix('#') {
        let known = ["newdoc", "sent_id", "text =", ID_PREFIX, NO_WORDS];
        return !known.iter().any(|known| comment.trim_start().starts_with(known));
    }
    let Some((cells, misc)) = line.rsplit_once('\t') else { return false };
    let is_multiword_token = cells.split(['\t']).next().is_some_and(|id| id.contains('-'));
    let mut items = misc.split(['|']);
    is_multiword_token
        || items.any(|item| !matches!(item, "" | "_" | "SpaceAfter=No" | NO_WORD) && !item.starts_with(Note::START))
}
