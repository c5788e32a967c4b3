//! Places mentions that have names instead of positions.

use foldhash::HashMap;

use super::coordinates::{SharedNodeId, WordId};
use super::node_map::NodeMap;
use super::side::Side;
use crate::diagnostic::quoted;
use crate::model::{Document, NodeId, Span, Text};
use crate::{Code, Diagnostic, Id, IdVec, Result};

/// Where no annotation has a text, each distinct name is one shared node.
pub(super) fn align_by_name<'a>(documents: &[&'a Document]) -> Vec<Side<'a>> {
    let mut nodes_by_name: HashMap<&str, SharedNodeId> = HashMap::default();
    let mut sides = Vec::new();
    for &document in documents {
        let mut map = NodeMap::default();
        for name in names(document) {
            let unused = SharedNodeId::from_index(nodes_by_name.len());
            let shared = *nodes_by_name.entry(name).or_insert(unused);
            map.shared_nodes.push(Span::of_id(shared));
        }
        sides.push(Side::new(document, Some(map), Vec::new()));
    }
    sides
}

/// The words of `reference` that each name in `document` stands for.
pub(super) fn words_of_names(document: &Document, reference: &Document) -> Result<IdVec<NodeId, Span<WordId>>> {
    let mut spans = IdVec::new();
    for name in names(document) {
        let Some(words) = words_of_name(name, reference.text()) else {
            let message = format!("the mention {} has no place in the text of {}", quoted(name), reference.place);
            let remedy = "write it as sentence.first-last, counting from 0, or name the mentions in both inputs";
            return Err(Diagnostic::new(Code::Span, message).at(document.place.clone()).remedy(remedy).into());
        };
        spans.push(words);
    }
    Ok(spans)
}

fn names(document: &Document) -> impl Iterator<Item = &str> {
    let text = document.text();
    text.words().map(|node| text.word(node))
}

/// Reads a name as scorch's converter writes it: `2.0-1` is the first two words of the third sentence.
fn words_of_name(name: &str, text: &Text) -> Option<Span<WordId>> {
    let (sentence, words) = name.split_once('.')?;
    let (first, last) = words.split_once('-')?;
    let first: u32 = first.parse().ok()?;
    let last: u32 = last.parse().ok()?;
    let sentence = text.sentence(sentence.parse().ok()?);
    let words_before = text.words_among_first(sentence.start);
    let words_in_sentence = text.words_among_first(sentence.end) - words_before;
    if first > last || last >= words_in_sentence {
        return None;
    }
    Some(Span::new(words_before + first, words_before + last + 1))
}
