//! The text of a gold standard: the first annotator's, with a word split where others mark a part of it.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::anchor::Anchor;
use super::relocation::Concordance;
use crate::align::Side;
use crate::disputes::Disputes;
use crate::model::{Extent, Span, Text};

/// The gold's text, and the ways into its nodes.
pub(super) struct GoldText<'a> {
    pub side: &'a Side<'a>,
    /// The first annotator's text, if the gold's has some of those words split.
    pub unsplit: Option<&'a Side<'a>>,
    /// For each span of `unsplit` that holds a mention, that mention's span in the gold: for `Ann's`, `Ann`.
    narrowed: HashMap<Span, Span>,
    /// It is made when an anchor is first out of place.
    concordance: OnceLock<Concordance>,
}

impl<'a> GoldText<'a> {
    /// `split` is the text with split words, if there are any.
    pub fn new(disputes: &Disputes<'a>, split: Option<&'a Side<'a>>) -> Self {
        let annotated = disputes.annotations().text_side();
        let Some(split) = split else {
            return Self { side: annotated, unsplit: None, narrowed: HashMap::default(), concordance: OnceLock::new() };
        };
        let mut narrowed = HashMap::default();
        for &unit in disputes.candidates.iter().flat_map(|candidate| &candidate.units) {
            let shared = disputes.units.extent(unit);
            if let (Some(whole_words), Some(in_gold)) = (place_in(annotated, shared), place_in(split, shared)) {
                narrowed.entry(whole_words.span()).or_insert(in_gold.span());
            }
        }
        Self { side: split, unsplit: Some(annotated), narrowed, concordance: OnceLock::new() }
    }

    /// The gold's nodes at some `shared` ones; none if it lacks those words.
    pub fn place(&self, shared: &Extent) -> Option<Extent> {
        place_in(self.side, shared)
    }

    pub fn text(&self) -> &'a Text {
        self.side.document().text()
    }

    /// The nodes of an anchor that is up to date.
    pub fn extent_of<'b>(&self, anchor: &'b Anchor) -> Option<&'b Extent> {
        anchor.is_in_place(self.text()).then_some(anchor.extent())
    }

    /// Where `anchor` is in the gold's nodes. The text may have been corrected since, or words near it split.
    pub fn locate(&self, anchor: &Anchor, is_marked: impl Fn(&Extent) -> bool) -> Option<Extent> {
        if let Some(extent) = self.extent_of(anchor) {
            return Some(extent.clone());
        }
        if let Some(unsplit) = self.unsplit
            && anchor.is_in_place(unsplit.document().text())
            && !anchor.extent().is_discontinuous()
        {
            let whole_words = anchor.extent().span();
            return match self.narrowed.get(&whole_words) {
                Some(&span) => Some(span.into()),
                None => self.place(&unsplit.shared_span(whole_words).into()),
            };
        }
        self.concordance.get_or_init(|| Concordance::new(self.text())).find(self.text(), anchor, is_marked)
    }
}

/// An annotation that gives positions but no text has the shared coordinates themselves.
fn place_in(side: &Side, shared: &Extent) -> Option<Extent> {
    if side.document().text().node_count() == 0 { Some(shared.clone()) } else { side.document_extent(shared) }
}
