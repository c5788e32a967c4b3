//! The way through a document: from each thing that waits for a decision to the next.

use serde::Serialize;

use super::Assistant;
use crate::annotation::{Annotation, EntityKey, Referent};
use crate::project::DocumentKey;
use crate::prose::Passage;

/// The page shows so many proposals ahead.
const PROPOSALS_SHOWN: usize = 12;

/// Something to decide: a mention without an entity, or words that may be a mention.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Stop {
    pub passage: Passage,
    pub is_proposal: bool,
    /// See [`Assistant::suggest`].
    pub suggestions: Vec<Option<EntityKey>>,
    /// The next few proposals.
    pub ahead: Vec<Passage>,
}

pub struct Route<'a, 's> {
    pub document: DocumentKey,
    pub annotation: &'a Annotation,
    pub assistant: Option<&'a Assistant<'s>>,
    /// Where the mentions are given, no others are proposed.
    pub has_proposals: bool,
}

impl Route<'_, '_> {
    /// After the last stop come the open mentions that were skipped.
    pub fn next(&self, after: Option<&Passage>) -> Option<Stop> {
        let mut ahead = match self.assistant {
            Some(assistant) if self.has_proposals => {
                assistant.proposals(self.document, after, PROPOSALS_SHOWN, self.annotation)
            }
            _ => Vec::new(),
        };
        let next_open = self.open_passages().filter(|&passage| Some(passage) > after).min();
        let next = next_open.into_iter().chain(ahead.first()).min().or_else(|| self.open_passages().min())?.clone();
        ahead.retain(|passage| *passage != next);
        Some(self.stop(next, ahead))
    }

    /// The last stop before `before` that is still undecided.
    pub fn previous(&self, before: &Passage) -> Option<Stop> {
        let open = self.open_passages().filter(|&passage| passage < before).max();
        let skipped =
            self.assistant.and_then(|assistant| assistant.skipped_before(self.document, before, self.annotation));
        Some(self.stop(open.max(skipped)?.clone(), Vec::new()))
    }

    fn open_passages(&self) -> impl Iterator<Item = &Passage> {
        let open = self.annotation.mentions_of(Referent::Open).map(|(_, mention)| mention);
        open.filter(|mention| !mention.is_lost()).map(|mention| &mention.passage)
    }

    fn stop(&self, passage: Passage, ahead: Vec<Passage>) -> Stop {
        let suggestions = match self.assistant {
            Some(assistant) => assistant.suggest(self.document, &passage, self.annotation),
            None => Vec::new(),
        };
        Stop { is_proposal: self.annotation.mention_at(&passage).is_none(), passage, suggestions, ahead }
    }
}
