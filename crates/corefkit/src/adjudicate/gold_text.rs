//! The text of a gold standard: the first annotator's, with a word split where others mark a part of it.

use foldhash::HashMap;

use super::anchor::Anchor;
use crate::align::Side;
use crate::disputes::Disputes;
use crate::model::{Extent, Span};

/// The gold's text, and the ways into its nodes.
pub(super) struct GoldText<'a> {
    pub side: &'a Side<'a>,
    /// The first annotator's text, if the gold's has some of those words split.
    pub unsplit: Option<&'a Side<'a>>,
    /// For each span of `unsplit` that holds a mention, that mention's span in the gold: for `Ann's`, `Ann`.
    narrowed: HashMap<Span, Span>,
}

impl<'a> GoldText<'a> {
    /// `split` is the text with split words, if there are any.
    pub fn new(disputes: &Disputes<'a>, split: Option<&'a Side<'a>>) -> Self {
        let annotated = disputes.annotations().text_side();
        let Some(split) = split else { return Self { side: annotated, unsplit: None, narrowed: HashMap::default() } };
        let mut narrowed = HashMap::default();
        for &unit in disputes.candidates.iter().flat_map(|candidate| &candidate.units) {
            let shared = disputes.units.extent(unit);
            if let (Some(whole_words), Some(in_gold)) = (place_in(annotated, shared), place_in(split, shared)) {
                narrowed.entry(whole_words.span()).or_insert(in_gold.span());
            }
        }
        Self { side: split, unsplit: Some(annotated), narrowed }
    }

    /// The gold's nodes at some `shared` ones; none if it lacks those words.
    pub fn place(&self, shared: &Extent) -> Option<Extent> {
        place_in(self.side, shared)
    }

    /// An anchor for some `shared` nodes; none if the gold lacks those words.
    pub fn anchor(&self, shared: &Extent) -> Option<Anchor> {
        Some(Anchor::new(self.side.document().text(), self.place(shared)?.span()))
    }

    /// Where `anchor` is in the gold's nodes. It may have been made before words near it were split.
    pub fn find(&self, anchor: &Anchor) -> Option<Span> {
        if let Some(span) = anchor.find(self.side.document().text()) {
            return Some(span);
        }
        let unsplit = self.unsplit?;
        let whole_words = anchor.find(unsplit.document().text())?;
        if let Some(&span) = self.narrowed.get(&whole_words) {
            return Some(span);
        }
        Some(self.place(&unsplit.shared_span(whole_words).into())?.span())
    }
}

/// An annotation that gives positions but no text has the shared coordinates themselves.
fn place_in(side: &Side, shared: &Extent) -> Option<Extent> {
    if side.document().text().node_count() == 0 { Some(shared.clone()) } else { side.document_extent(shared) }
}
