//! Places mentions that have names instead of positions.

use foldhash::HashMap;

use super::side::{NodeMap, Side};
use crate::diagnostic::quoted;
use crate::model::{Document, Span};
use crate::{Code, Diagnostic, Result};

/// Mentions of the same name are the same unit.
pub(super) fn by_name<'a>(documents: &[&'a Document]) -> Vec<Side<'a>> {
    let mut units: HashMap<&str, u32> = HashMap::default();
    let place = |&document: &&'a Document| {
        let text = document.text();
        let unit = |node| {
            let next = units.len() as u32;
            Span::at(*units.entry(text.word(node)).or_insert(next))
        };
        Side::new(document, Some(NodeMap { nodes: text.words().map(unit).collect(), ..NodeMap::default() }), Vec::new())
    };
    documents.iter().map(place).collect()
}

/// The words of `reference` that each name stands for, as scorch's converter writes them: `sentence.first-last`.
pub(super) fn in_words(document: &Document, reference: &Document) -> Result<Vec<Span>> {
    let (names, text) = (document.text(), reference.text());
    let words_before = |node: u32| node - text.empty_nodes().partition_point(|empty| empty.node < node) as u32;
    let words = |name: &str| {
        let (sentence, words) = name.split_once('.')?;
        let (first, last) = words.split_once('-')?;
        let sentence = text.sentence(sentence.parse().ok()?);
        let (start, end) = (words_before(sentence.start), words_before(sentence.end));
        let (first, last) = (first.parse::<u32>().ok()?, last.parse::<u32>().ok()?);
        (first <= last && last < end - start).then(|| Span::new(start + first, start + last + 1))
    };
    let unplaced = |name: &str| {
        let message = format!("the mention {} has no place in the text of {}", quoted(name), reference.place);
        let problem = Diagnostic::new(Code::Span, message).at(document.place.clone());
        problem.remedy("write it as sentence.first-last, counting from 0, or name the mentions in both inputs").into()
    };
    names.words().map(|node| names.word(node)).map(|name| words(name).ok_or_else(|| unplaced(name))).collect()
}
