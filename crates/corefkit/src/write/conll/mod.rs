//! CoNLL-2012. A document that was read from it keeps its other columns.

mod entities;
mod header;

use std::borrow::Cow;

use entities::{EntityColumn, EntityIds};
use header::{Header, PartName};

use super::documents::each_document;
use super::labels::longest_label;
use super::layout::{node_count, original, sentences, words_in};
use super::losses::{Feature, Losses};
use super::names;
use super::strings::push_number;
use super::unread::has_unread_columns;
use super::words::respelled;
use crate::model::{Column, Corpus, Document, Original};
use crate::{Format, Monitor, Result};

/// The columns between the tag and the brackets.
const EMPTY_CELLS: &str = "\t-\t-\t-\t-\t-\t*\t";

/// About the bytes of a row besides its document's name and its word.
const ROW_BYTES: u64 = 28;

const END: &str = "#end document\n";

/// What the format has no place for.
const LOST: [Feature; 11] = {
    use Feature::*;
    [Gap, Zero, EmptyNode, Head, MinimalSpan, Attribute, Alternative, NonReferring, Member, Bridging, OtherLink]
};

/// The bytes of the rows, each with the document's name, and of the labels in their brackets.
pub(super) fn repeated_bytes(document: &Document) -> u64 {
    let rows = u64::from(node_count(document)) * (ROW_BYTES + document.name.text.len() as u64);
    let bracket_count = 2 * document.mentions().len() as u64;
    rows + bracket_count * longest_label(document)
}

pub(super) fn write(corpus: &Corpus, monitor: &dyn Monitor, losses: &mut Losses) -> Result<String> {
    let names = names::distinct(corpus, header::propose_name, losses);
    let entity_ids = entities::numeric_ids(corpus);
    let documents = each_document(corpus, monitor, losses, |id, document, lost| {
        write_document(document, &names[id], &entity_ids[id], lost)
    })?;
    Ok(documents.concat())
}

fn write_document(document: &Document, name: &str, entity_ids: &EntityIds, losses: &mut Losses) -> String {
    losses.add_all(document, &LOST);
    let entities = EntityColumn::new(document, entity_ids, losses);
    match original(document, Format::Conll) {
        Some(original) => original_rows(document, original, name, entities),
        None => new_rows(document, &PartName::parse(name), entities, losses),
    }
}

fn original_rows(document: &Document, original: &Original, name: &str, mut entities: EntityColumn) -> String {
    let (after_rows, rows) = original.pieces.split_last().expect("there is a piece after the last node");
    let mut out = String::new();
    for row in rows {
        out.push_str(row);
        entities.push_next_cell(&mut out);
    }
    out.push_str(after_rows);
    if !after_rows.contains("end document") {
        out.push_str(END);
    }
    let Some(header) = Header::find(original) else { return out };
    if header.names(document) && name == document.name.plain() {
        return out;
    }
    out.replacen(header.line, &PartName::parse(name).header(), 1)
}

fn new_rows(document: &Document, name: &PartName, mut entities: EntityColumn, losses: &mut Losses) -> String {
    let text = document.text();
    let syntax = document.syntax();
    let tags = syntax.column(Column::POS).or(syntax.column(Column::UPOS));
    let has_other_columns = syntax.columns().count() > usize::from(tags.is_some());
    let mut loses_syntax = syntax.has_parse() || has_other_columns || has_unread_columns(document);
    let first_cells = format!("{}\t{}\t", name.document, name.part);
    let mut out = name.header() + "\n";
    for sentence in sentences(document) {
        let sentence_start = out.len();
        for (number, node) in words_in(text, sentence).enumerate() {
            let word = if text.has_words() { without_spaces(text.word(node), losses) } else { "_".into() };
            let tag = tags.map_or("", |tags| tags.get(node));
            let tag_has_spaces = tag.contains(char::is_whitespace);
            loses_syntax |= tag_has_spaces;
            out.push_str(&first_cells);
            push_number(number, &mut out);
            out.push('\t');
            out.push_str(&word);
            out.push('\t');
            out.push_str(if tag.is_empty() || tag_has_spaces { "-" } else { tag });
            out.push_str(EMPTY_CELLS);
            entities.push_next_cell(&mut out);
            out.push('\n');
        }
        // A sentence of only empty nodes has no rows.
        if out.len() > sentence_start {
            out.push('\n');
        }
    }
    if loses_syntax {
        losses.add(Feature::Syntax, 1);
    }
    out + END
}

/// A word as a cell. Many readers divide the cells at spaces.
fn without_spaces<'a>(word: &'a str, losses: &mut Losses) -> Cow<'a, str> {
    if word.is_empty() || word.contains(char::is_whitespace) {
        return respelled(word, losses);
    }
    word.into()
}
