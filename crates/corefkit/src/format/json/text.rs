//! The text of a JSON document, and what its offsets count in it.

use super::dialect::Dialect;
use super::record::Record;
use crate::model::{NodeId, Text, TextKind};
use crate::source::Source;
use crate::{Code, Id, Result};

/// What offsets count, with the table that leads from them to the text.
pub(super) enum OffsetUnit {
    Words,
    Subwords {
        /// The word that each subword is part of.
        words: Vec<NodeId>,
    },
    Characters {
        /// The byte at which each character begins, and then the end of the text.
        starts: Vec<u32>,
    },
}

/// The record's text. Where offsets count characters, it is still to be cut into words where mentions begin and end.
pub(super) fn take(source: &Source, dialect: &Dialect, record: &mut Record) -> Result<(Text, OffsetUnit)> {
    if dialect.counts_characters() {
        let text = text_for_characters(record)?;
        let starts = character_starts(text.content());
        return Ok((text, OffsetUnit::Characters { starts }));
    }
    if let Some(map_json) = record.get("subtoken_map") {
        let words: Vec<NodeId> = record.parse("subtoken_map", "the number of each subword's word")?;
        let Some(text) = text_for_subwords(record, &words)? else {
            let message = "`subtoken_map` names words that the text does not have";
            let problem = source.problem(Code::Span, map_json, message);
            return Err(problem.remedy("number the words from 0 in each document").into());
        };
        let unit = if dialect.counts_subwords { OffsetUnit::Subwords { words } } else { OffsetUnit::Words };
        return Ok((text, unit));
    }
    Ok((text_for_words(record, dialect)?, OffsetUnit::Words))
}

fn running_text(record: &Record) -> Result<String> {
    Ok(record.parse("text", "the document's text, which its spans count")?)
}

/// The running text as a single node or, failing that, the tokens with spaces between them.
fn text_for_characters(record: &mut Record) -> Result<Text> {
    if !record.has_running_text()
        && let Some(field) = record.token_field()
    {
        return Ok(record.take_words(field)?);
    }
    Ok(Text::from_sentences([[running_text(record)?]]))
}

fn character_starts(content: &str) -> Vec<u32> {
    let starts = content.char_indices().map(|(start, _)| start as u32);
    starts.chain([content.len() as u32]).collect()
}

/// A text that has all the words in `subtoken_map`. Nothing if the record's cannot have them.
fn text_for_subwords(record: &mut Record, subtoken_map: &[NodeId]) -> Result<Option<Text>> {
    // Subwords do not give back the words: tokenisers drop accents, case and rare characters.
    let mut text = if record.has("tokens") { record.take_words("tokens")? } else { Text::new(TextKind::Unspelled) };
    let given_words = text.node_count() as usize;
    let needed_words = subtoken_map.iter().max().map_or(0, |last| last.index() + 1);
    // Unspelled words are added as needed, but not so many that one wild number could fill the memory.
    let most_words = if text.has_words() { given_words } else { given_words.max(2 * subtoken_map.len()) };
    if needed_words > most_words {
        return Ok(None);
    }
    for _ in given_words..needed_words {
        text.push("");
    }
    Ok(Some(text))
}

/// The tokens or, failing that, the running text cut at white space.
fn text_for_words(record: &mut Record, dialect: &Dialect) -> Result<Text> {
    let text = if let Some(field) = record.token_field() {
        let tokens = record.take_words(field)?;
        with_sentences_and_empty_nodes(tokens, record, dialect)
    } else if record.has_running_text() {
        Text::from_sentences(running_text(record)?.lines().map(str::split_whitespace))
    } else {
        Text::new(TextKind::Absent)
    };
    Ok(if text.node_count() == 0 { Text::new(TextKind::Absent) } else { text })
}

/// With the sentences of wl-coref's `sent_id`, and with CRAC's `##` tokens as empty nodes.
fn with_sentences_and_empty_nodes(tokens: Text, record: &Record, dialect: &Dialect) -> Text {
    let sentence_ids = sentence_ids(record);
    let may_have_empty_nodes = dialect.marks_empty_nodes && tokens.content().contains("##");
    if sentence_ids.is_empty() && !may_have_empty_nodes {
        return tokens;
    }
    let mut text = Text::new(tokens.kind());
    for (position, node) in tokens.words().enumerate() {
        let token = tokens.word(node);
        if dialect.marks_empty_nodes
            && let Some(form) = token.strip_prefix("##")
        {
            text.push_dependent(form);
        } else {
            text.push(token);
        }
        if sentence_ids.get(position) != sentence_ids.get(position + 1) {
            text.end_sentence();
        }
    }
    text
}

/// The sentence of each token. There are none if `sent_id` is something else, as it is in other dialects.
fn sentence_ids(record: &Record) -> Vec<i64> {
    let Some(json) = record.get("sent_id") else { return Vec::new() };
    serde_json::from_str(json).unwrap_or_default()
}
