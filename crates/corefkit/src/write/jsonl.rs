//! corefkit's jsonlines: the fields that other tools expect, and beside them all the rest.

use serde::Serialize;
use serde_json::json;

use super::layout::words_in;
use crate::Id;
use crate::format::{Stored, clusters};
use crate::model::{Document, Span, Text, TextKind};

#[derive(Serialize)]
struct Line<'a> {
    doc_key: String,
    sentences: Vec<Vec<&'a str>>,
    /// For each entity, the first and the last word of each mention.
    clusters: Vec<Vec<[u32; 2]>>,
    corefkit: Stored,
}

pub(super) fn write(document: &Document) -> String {
    let object = match document.text().kind() {
        TextKind::Names => with_named_mentions(document),
        _ => with_placed_mentions(document),
    };
    with_other_fields(object, document)
}

fn with_placed_mentions(document: &Document) -> String {
    let text = document.text();
    let line = Line {
        doc_key: document.name.plain(),
        sentences: text.sentences().map(|sentence| words(text, sentence)).collect(),
        clusters: clusters(text, document.mentions(), document.entities().len()),
        corefkit: Stored::of(document),
    };
    serde_json::to_string(&line).expect("strings, numbers and lists serialise")
}

fn words(text: &Text, sentence: Span) -> Vec<&str> {
    words_in(text, sentence).map(|node| if text.has_words() { text.word(node) } else { "_" }).collect()
}

/// Mentions that have names instead of places keep scorch's shape.
fn with_named_mentions(document: &Document) -> String {
    let mut clusters = serde_json::Map::new();
    for (entity, chain) in document.chains().with_ids() {
        let label = match document.entities()[entity].label.as_deref() {
            Some(label) => label.to_owned(),
            None => entity.number().to_string(),
        };
        let nodes = chain.iter().map(|&mention| document.mention(mention).extent.span().first());
        let names: Vec<&str> = nodes.map(|node| document.text().word(node)).collect();
        clusters.insert(label, json!(names));
    }
    json!({"doc_key": document.name.plain(), "type": "clusters", "clusters": clusters}).to_string()
}

/// Adds the source's other fields to the JSON of an object, as they were written, and ends the line.
fn with_other_fields(mut object: String, document: &Document) -> String {
    let closer = object.pop().expect("an object ends with a brace");
    for field in document.syntax().other_fields.iter().filter(|field| !field.is_set_aside) {
        object += &format!(",{}:{}", json!(field.name), field.json);
    }
    object.push(closer);
    object.push('\n');
    object
}
