//! The words of a mention, for messages and reports.

use super::{Text, TextKind};
use crate::model::{Extent, Span};

/// A brief quote has all of an extent that is at most this long.
const BRIEF_NODES: u32 = 24;

/// Of a longer extent, it has so many nodes from the start and from the end.
const FIRST_NODES: u32 = 12;
const LAST_NODES: u32 = 8;

impl Text {
    /// The words of an extent, with `…` for a gap and `∅` for a part without words.
    ///
    /// If the words are not given, their positions stand in for them.
    pub fn quote(&self, extent: &Extent) -> String {
        let (&first_part, later_parts) = extent.parts().split_first().expect("an extent has a part");
        let mut quote = self.quote_part(first_part);
        for &part in later_parts {
            quote.push_str(" … ");
            quote.push_str(&self.quote_part(part));
        }
        quote
    }

    fn quote_part(&self, part: Span) -> String {
        if matches!(self.kind, TextKind::Unspelled | TextKind::Absent) {
            return format!("[{}, {}]", part.start, part.end - 1);
        }
        match self.slice(part).trim() {
            "" => "∅".into(),
            words => on_one_line(words),
        }
    }

    /// Like [`quote`](Self::quote), but of a long extent only the first and the last words.
    pub(crate) fn quote_briefly(&self, extent: &Extent) -> String {
        let span = extent.span();
        if span.len() <= BRIEF_NODES || !self.has_words() {
            return self.quote(extent);
        }
        let beginning = Span::new(span.start, span.start + FIRST_NODES);
        let ending = Span::new(span.end - LAST_NODES, span.end);
        self.quote(&Extent::from_parts([beginning, ending]).expect("both parts have nodes"))
    }
}

/// `text` with spaces for its line ends.
pub(crate) fn on_one_line(text: &str) -> String {
    // Replacing one byte by another is far quicker than replacing any of several.
    let text = text.replace('\n', " ");
    if text.contains('\r') { text.replace('\r', " ") } else { text }
}
