//! corefkit's jsonlines: the fields that other tools expect, and beside them all the rest.

use serde::Serialize;
use serde_json::json;

use crate::format::{Stored, clusters};
use crate::model::{Document, Span, TextKind};

#[derive(Serialize)]
struct Line<'a> {
    doc_key: String,
    sentences: Vec<Vec<&'a str>>,
    clusters: Vec<Vec<[u32; 2]>>,
    corefkit: Stored,
}

pub(super) fn write(document: &Document) -> String {
    let (text, doc_key) = (document.text(), document.name.plain());
    if text.kind() == TextKind::Names {
        // Mentions without places keep scorch's shape.
        let entity = |(number, (entity, chain)): (usize, (&crate::model::Entity, Vec<u32>))| {
            let names: Vec<&str> =
                chain.into_iter().map(|id| text.word(document.mention(id).extent.span().start)).collect();
            (entity.label.as_deref().map_or(number.to_string(), Into::into), json!(names))
        };
        let clusters: serde_json::Map<_, _> =
            document.entities().iter().zip(document.chains()).enumerate().map(entity).collect();
        return with_other_fields(
            json!({"doc_key": doc_key, "type": "clusters", "clusters": clusters}).to_string(),
            document,
        );
    }
    let words = |sentence: Span| {
        let words = sentence.positions().filter(|&node| text.empty_node(node).is_none());
        words.map(|node| if text.has_words() { text.word(node) } else { "_" }).collect()
    };
    let clusters = clusters(text, document.mentions(), document.entities().len());
    let line =
        Line { doc_key, sentences: text.sentences().map(words).collect(), clusters, corefkit: Stored::of(document) };
    // Strings, numbers and lists always serialise.
    with_other_fields(serde_json::to_string(&line).unwrap_or_default(), document)
}

/// Adds the source's other fields to the JSON of an object, as they were written, and ends the line.
fn with_other_fields(mut object: String, document: &Document) -> String {
    let closer = object.pop().expect("an object ends with a brace");
    for field in document.syntax().other_fields.iter().filter(|field| !field.is_set_aside) {
        object += &format!(",{}:{}", json!(field.name), field.json);
    }
    object.extend([closer, '\n']);
    object
}
