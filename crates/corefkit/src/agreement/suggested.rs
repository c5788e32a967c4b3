//! How much of an annotator's work was accepted from suggestions.

use serde::Serialize;

use crate::model::Mention;
use crate::model::accepted::Accepted;

/// What one annotator accepted from suggestions, as the attribute [`Mention::SUGGESTED`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Suggested {
    /// The mentions whose entity was suggested.
    pub entities: usize,
    /// Their share of the annotator's mentions.
    pub entity_share: f64,
    /// The mentions whose span was suggested.
    pub spans: usize,
    /// Their share of the annotator's mentions.
    pub span_share: f64,
}

/// The counts behind [`Suggested`], which add up over documents.
#[derive(Clone, Copy, Default)]
pub(super) struct SuggestedCounts {
    entities: usize,
    spans: usize,
}

impl SuggestedCounts {
    pub fn count(&mut self, mention: &Mention) {
        let accepted = Accepted::parse(mention.attribute(Mention::SUGGESTED));
        self.entities += usize::from(accepted.entity);
        self.spans += usize::from(accepted.span);
    }

    pub fn add(&mut self, other: Self) {
        self.entities += other.entities;
        self.spans += other.spans;
    }

    /// With their shares of `mention_count`. None if nothing was accepted.
    pub fn among(self, mention_count: usize) -> Option<Suggested> {
        let Self { entities, spans } = self;
        if entities == 0 && spans == 0 {
            return None;
        }
        let all = mention_count as f64;
        Some(Suggested { entities, entity_share: entities as f64 / all, spans, span_share: spans as f64 / all })
    }
}
