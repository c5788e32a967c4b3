//! Reads a document's list of tokens.

use super::cursor::{Cursor, MAX_DEPTH, Parsed};
use super::word_run::{Reach, WordRun};
use crate::model::{Text, TextKind};

/// About the bytes of JSON for each word, by which room is made before any is read.
const BYTES_PER_WORD: usize = 8;
const MAX_RESERVED_WORDS: usize = 1 << 18;

/// Reads a list of words, of sentences of words, or of objects that hold those.
pub(super) fn read(cursor: &mut Cursor) -> Parsed<Text> {
    let mut text = Text::new(TextKind::Words);
    text.reserve((cursor.size_hint() / BYTES_PER_WORD).min(MAX_RESERVED_WORDS));
    append_value(cursor, &mut text, &mut WordRun::new(), 0)?;
    text.forget_placeholders();
    Ok(text)
}

/// `run` is only a buffer. `depth` counts the lists and objects around the value.
fn append_value(cursor: &mut Cursor, text: &mut Text, run: &mut WordRun, depth: u32) -> Parsed<()> {
    match cursor.peek() {
        Some(b'"') => {
            text.push(&cursor.value::<String>()?);
            Ok(())
        }
        Some(b'[') if depth < MAX_DEPTH => append_list(cursor, text, run, depth),
        Some(b'{') if depth < MAX_DEPTH => append_object(cursor, text, run, depth),
        _ => Err(cursor.unexpected("a word in double quotes")),
    }
}

/// Appends the items of a list, and ends the sentence.
fn append_list(cursor: &mut Cursor, text: &mut Text, run: &mut WordRun, depth: u32) -> Parsed<()> {
    let nodes_before = text.node_count();
    // The lists right inside the outermost one are sentences. A run may read on through several of them, and it is then
    // the bracket of the last that closes this list.
    let reach = if depth == 1 { Reach::AcrossSentences } else { Reach::OneList };
    cursor.list(|cursor| {
        if cursor.words(run, reach) {
            run.add_to(text);
            Ok(())
        } else {
            append_value(cursor, text, run, depth + 1)
        }
    })?;
    if depth > 0 && text.node_count() == nodes_before {
        // Spans may name their sentence by number, so an empty one counts.
        text.push_empty_sentence();
    } else {
        text.end_sentence();
    }
    Ok(())
}

/// Appends a sentence that has `tokens`, or a token that has a `text`.
fn append_object(cursor: &mut Cursor, text: &mut Text, run: &mut WordRun, depth: u32) -> Parsed<()> {
    let mut spelling: Option<String> = None;
    let mut is_sentence = false;
    cursor.object(|name, cursor| {
        if name == "tokens" {
            append_value(cursor, text, run, depth + 1)?;
            is_sentence = true;
        } else if name == "text" {
            spelling = cursor.value()?;
        } else {
            cursor.skip()?;
        }
        Ok(())
    })?;
    if is_sentence {
        return Ok(());
    }
    let Some(spelling) = spelling else {
        return Err(cursor.unexpected("`text` or `tokens` in the object before this"));
    };
    text.push(&spelling);
    Ok(())
}
