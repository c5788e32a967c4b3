//! Mentions and entities in words, for people to read.

use serde::{Deserialize, Serialize};

use super::alignment::Alignment;
use super::partition::ScoredEntityId;
use super::side::Side;
use crate::grammar::MentionType;
use crate::model::{Extent, MentionId, NodeId, Span, Text, on_one_line};
use crate::{Id, IdVec, Party, parallel};

/// The words that are quoted on either side.
const CONTEXT: u32 = 7;

/// A mention in its context.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

impl Quote {
    /// Of some nodes of `text`.
    pub(crate) fn new(text: &Text, extent: &Extent) -> Self {
        let span = extent.span();
        let nodes = [span.start, span.end.saturating_sub(1)];
        let mut quote = Self { text: text.quote_briefly(extent), nodes, ..Self::default() };
        if text.has_words() {
            let context_first = NodeId::new(span.start.saturating_sub(CONTEXT));
            let context_last = NodeId::new((span.end + CONTEXT).min(text.node_count()) - 1);
            let before = text.bytes_of(context_first).start as usize..text.bytes_of(span.first()).start as usize;
            let after = text.bytes_of(span.last()).end as usize..text.bytes_of(context_last).end as usize;
            quote.before = on_one_line(&text.content()[before]);
            quote.after = on_one_line(&text.content()[after]);
        }
        quote
    }

    /// From its first node to its last.
    pub fn span(&self) -> Span {
        let [first, last] = self.nodes;
        Span::new(first, last.saturating_add(1))
    }
}

/// How little a mention tells of its entity, from the most telling to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Vagueness {
    Name,
    Nominal,
    OtherPhrase,
    OtherWord,
}

impl Side<'_> {
    /// This annotation's words at `shared`, or their positions if it has none.
    pub fn words(&self, shared: &Extent) -> String {
        self.document().text().quote_briefly(self.document_extent(shared).as_ref().unwrap_or(shared))
    }

    /// This annotation's first and last node at `shared`.
    pub(crate) fn nodes(&self, shared: &Extent) -> [u32; 2] {
        let span = self.document_extent(shared).map_or(shared.span(), |extent| extent.span());
        [span.start, span.end.saturating_sub(1)]
    }

    pub(crate) fn vagueness(&self, mention: MentionId) -> Vagueness {
        match self.traits(mention).profile.kind {
            MentionType::Name => Vagueness::Name,
            MentionType::Nominal => Vagueness::Nominal,
            _ if self.extent(mention).size() == 1 => Vagueness::OtherWord,
            _ => Vagueness::OtherPhrase,
        }
    }

    /// This annotation's words at `shared`, in context.
    pub fn quote(&self, shared: &Extent) -> Quote {
        match self.document_extent(shared) {
            Some(extent) => Quote::new(self.document().text(), &extent),
            None => Quote { text: self.words(shared), nodes: self.nodes(shared), ..Quote::default() },
        }
    }
}

impl<'a> Alignment<'a> {
    /// The side whose words are quoted: the key, unless only the response has any.
    pub fn text_side(&self) -> &Side<'a> {
        let only_response_has_words =
            !self.key.document().text().has_words() && self.response.document().text().has_words();
        if only_response_has_words { &self.response } else { &self.key }
    }

    /// For each entity of one side, the words of its most telling mention; of equals, the first.
    pub fn entity_names(&self, party: Party) -> IdVec<ScoredEntityId, String> {
        let side = self.sides()[party];
        let partition = self.linking.partition(party);
        let mut most_telling = partition.sizes.map(|_| None);
        for (&mention, &entity) in partition.mentions.iter().zip(&partition.entities) {
            let ranked = (side.vagueness(mention), mention);
            if most_telling[entity].is_none_or(|best| ranked < best) {
                most_telling[entity] = Some(ranked);
            }
        }
        let names = parallel::map(most_telling.len(), |index| {
            let (_, mention) = most_telling[ScoredEntityId::from_index(index)].expect("each entity has a mention");
            self.text_side().words(side.extent(mention))
        });
        names.into()
    }
}
