//! A mention with the words around it.

use serde::Serialize;

use super::{Alignment, Side};
use crate::grammar::MentionType;
use crate::model::{Extent, MentionId, Span, on_one_line};
use crate::parallel;

/// The words that are quoted on either side.
const CONTEXT: u32 = 7;

/// A mention in its context.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
pub struct Quote {
    /// The text before it.
    pub before: String,
    /// Its words, or their positions if the words are not given.
    pub text: String,
    /// The text after it.
    pub after: String,
    /// Its first and last node, counted from 0.
    pub nodes: [u32; 2],
}

impl Side<'_> {
    /// This annotation's words at `shared`, or their positions if it has none.
    pub fn words(&self, shared: &Extent) -> String {
        self.document().text().quote_briefly(self.own_extent(shared).as_ref().unwrap_or(shared))
    }

    /// This annotation's first and last node at `shared`.
    pub(crate) fn nodes(&self, shared: &Extent) -> [u32; 2] {
        let Span { start, end, .. } = self.own_extent(shared).map_or(shared.span(), |own| own.span());
        [start, end.saturating_sub(1)]
    }

    /// How little a mention tells of its entity: a name tells most.
    pub(crate) fn vagueness(&self, mention: MentionId) -> u8 {
        match self.traits(mention).profile.kind {
            MentionType::Name => 0,
            MentionType::Nominal => 1,
            _ => 2 + u8::from(self.extent(mention).size() == 1),
        }
    }

    /// This annotation's words at `shared`, in context.
    pub fn quote(&self, shared: &Extent) -> Quote {
        let text = self.document().text();
        let mut quote = Quote { text: self.words(shared), nodes: self.nodes(shared), ..Quote::default() };
        if let Some(Span { start, end, .. }) =
            self.own_extent(shared).filter(|_| text.has_words()).map(|own| own.span())
        {
            let offsets = |node: u32| text.offsets()[node.min(text.node_count() - 1) as usize];
            let between = |from: u32, to: u32| on_one_line(&text.content()[from as usize..to as usize]);
            quote.before = between(offsets(start.saturating_sub(CONTEXT)).start, offsets(start).start);
            quote.after = between(offsets(end - 1).end, offsets(end - 1 + CONTEXT).end);
        }
        quote
    }
}

impl<'a> Alignment<'a> {
    /// The side whose words are quoted: the key, unless only the response has any.
    pub fn text_side(&self) -> &'a Side<'a> {
        [self.key, self.response].into_iter().find(|side| side.document().text().has_words()).unwrap_or(self.key)
    }

    /// For each entity of the key (0) or the response (1), the words of its most telling mention.
    pub(crate) fn names_of(&self, side: usize) -> Vec<String> {
        let (own, partition) = (self.offered()[side].side, self.linking.sides()[side]);
        let mut best = vec![(u8::MAX, 0); partition.sizes.len()];
        for (&mention, &entity) in partition.mentions.iter().zip(&partition.entities) {
            best[entity as usize] = best[entity as usize].min((own.vagueness(mention), mention));
        }
        parallel::map(best.len(), |entity| self.text_side().words(own.extent(best[entity].1)))
    }
}
