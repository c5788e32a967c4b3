//! The place of a mention in a decisions file, which survives a revision of the text.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Id;
use crate::model::{Span, Text};

/// The words that an anchor quotes on either side.
const CONTEXT: u32 = 5;

/// Some nodes with their context, written as in `12-13 under [the door] of her`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Anchor {
    span: Span,
    quote: String,
}

impl Anchor {
    /// Of `span`, which must not be empty.
    pub fn new(text: &Text, span: Span) -> Self {
        Self { span, quote: quote(text, span) }
    }

    /// Where it is in `text`, which may have been revised: in its place, or else in the only place that reads the same.
    pub(super) fn find(&self, text: &Text) -> Option<Span> {
        if quote(text, self.span) == self.quote {
            // A text without any nodes has room for every span.
            let is_inside = text.node_count() == 0 || self.span.end <= text.node_count();
            return is_inside.then_some(self.span);
        }
        if text.has_words() { self.find_elsewhere(text) } else { None }
    }

    fn find_elsewhere(&self, text: &Text) -> Option<Span> {
        // Quoting is slow, so only the spans are tried whose first word follows a bracket of the quote.
        let after_brackets: Vec<&str> = self.quote.split('[').skip(1).collect();
        let mut found = None;
        for start in 0..(text.node_count() + 1).saturating_sub(self.span.len()) {
            let span = Span::new(start, start + self.span.len());
            let is_likely = after_brackets.iter().any(|rest| rest.starts_with(text.word(span.first())));
            if is_likely && quote(text, span) == self.quote {
                if found.is_some() {
                    return None;
                }
                found = Some(span);
            }
        }
        found
    }
}

/// As in `under [the door] of her`. It is empty if the text has no words there.
fn quote(text: &Text, span: Span) -> String {
    if !text.has_words() || span.end > text.node_count() {
        return String::new();
    }
    let with_context = Span::new(span.start.saturating_sub(CONTEXT), (span.end + CONTEXT).min(text.node_count()));
    let mut quote = String::with_capacity(128);
    for node in with_context.nodes() {
        quote.push(' ');
        if node == span.first() {
            quote.push('[');
        }
        quote.push_str(text.word(node));
        if node.number() + 1 == span.end {
            quote.push(']');
        }
    }
    quote.trim().into()
}

/// From its first and last node, as in `12-13`.
fn parse_span(nodes: &str) -> Option<Span> {
    let (first, last) = nodes.split_once('-')?;
    let start = first.parse().ok()?;
    let end = last.parse::<u32>().ok()?.checked_add(1)?;
    (start < end).then(|| Span::new(start, end))
}

impl fmt::Display for Anchor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(format!("{}-{} {}", self.span.start, self.span.end - 1, self.quote).trim_end())
    }
}

impl From<Anchor> for String {
    fn from(anchor: Anchor) -> Self {
        anchor.to_string()
    }
}

impl TryFrom<String> for Anchor {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (nodes, quote) = text.split_once(' ').unwrap_or((&text, ""));
        let span = parse_span(nodes).ok_or("expected nodes and a quote, as in `2-3 found [a letter] under`")?;
        Ok(Self { span, quote: quote.into() })
    }
}
