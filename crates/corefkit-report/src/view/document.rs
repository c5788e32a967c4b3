//! Puts the sides, cases and words of a document together.

use corefkit::Id;
use corefkit::model::Text;

use super::column::Column;
use super::messages::{Case, DocumentView, SideView, Words};
use super::positions::text_of_positions;

impl DocumentView {
    /// It has the first text that has words, or else one made of positions.
    pub(super) fn new(columns: Vec<Column>, figures: Vec<Option<f64>>, mut cases: Vec<Case>) -> Self {
        let first = columns.first().expect("a document has a side");
        let name = first.alignment.key.document().name.plain();
        let text = columns.iter().map(|column| column.text_side.document().text()).find(|text| text.has_words());
        let mut sides: Vec<SideView> = columns.into_iter().map(Column::into_view).collect();
        cases.sort_by_key(|case| case.span);

        let Some(text) = text else {
            let words = Words { text: text_of_positions(&mut sides, &mut cases) };
            return Self { name, figures, words, glued: Vec::new(), sentences: vec![0], sides, cases };
        };
        let words = Words { text: text.clone() };
        let sentences = text.sentences().map(|sentence| sentence.start).collect();
        Self { name, figures, words, glued: glued_words(text), sentences, sides, cases }
    }
}

/// The words that touch the one before them. Only a running text knows where its spaces are.
fn glued_words(text: &Text) -> Vec<u32> {
    let mut glued = Vec::new();
    if text.is_running() {
        for ([before, word], node) in text.offsets().array_windows().zip(text.nodes().skip(1)) {
            if before.end == word.start {
                glued.push(node.number());
            }
        }
    }
    glued
}
