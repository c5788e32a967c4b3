//! A mention with the words around it.

use serde::Serialize;

use super::Side;
use crate::model::{Extent, Span};

/// The words that are quoted on either side.
const CONTEXT: u32 = 7;

/// Of a longer mention, only the first and the last words are quoted.
const LONGEST: u32 = 24;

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
        let (text, own) = (self.document().text(), self.own_extent(shared).unwrap_or_else(|| shared.clone()));
        let Span { start, end, .. } = own.span();
        let ends = [Span::new(start, start + LONGEST / 2), Span::new(end.saturating_sub(LONGEST / 3), end)];
        text.quote(&Extent::from_parts(ends).filter(|_| own.span().len() > LONGEST && text.has_words()).unwrap_or(own))
    }

    /// The same, in context.
    pub fn quote(&self, shared: &Extent) -> Quote {
        let text = self.document().text();
        let own = self.own_extent(shared).map(|own| own.span());
        let Span { start, end, .. } = own.unwrap_or(shared.span());
        let mut quote = Quote { text: self.words(shared), nodes: [start, end.saturating_sub(1)], ..Quote::default() };
        if own.is_some() && text.has_words() {
            let offsets = |node: u32| text.offsets()[node.min(text.node_count() - 1) as usize];
            let between = |from: u32, to: u32| text.content()[from as usize..to as usize].replace(['\n', '\r'], " ");
            quote.before = between(offsets(start.saturating_sub(CONTEXT)).start, offsets(start).start);
            quote.after = between(offsets(end - 1).end, offsets(end - 1 + CONTEXT).end);
        }
        quote
    }
}
