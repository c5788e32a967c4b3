//! How a decisions file names a mention: by its nodes, and by a quote that finds it again if those have shifted.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Id;
use crate::align::Quote;
use crate::model::{Bytes, Extent, Span, Text};

/// The words that an anchor quotes on either side.
const CONTEXT: u32 = 5;

/// Some nodes with their context, written as in `12-13 under [the door] of her`.
///
/// With a gap, it has several parts: `0-1,4-4 [The old] men and [women] waited`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Anchor {
    extent: Extent,
    quote: String,
}

/// An anchor's quote without its brackets.
pub(super) struct Excerpt {
    /// With a space between any two words.
    pub text: String,
    pub words: Vec<Span<Bytes>>,
    /// Each part of the mention, counted in those words. There is one at least.
    pub parts: Vec<Span>,
}

impl Anchor {
    /// Of some nodes of `text`.
    pub fn new(text: &Text, extent: impl Into<Extent>) -> Self {
        let extent = extent.into();
        Self { quote: quote(text, &extent), extent }
    }

    /// Its nodes in the text that it was made from.
    pub(super) fn extent(&self) -> &Extent {
        &self.extent
    }

    /// Whether `text` has the quoted words at just these nodes.
    pub(super) fn is_in_place(&self, text: &Text) -> bool {
        // A text without any nodes has room for every span.
        let is_inside = text.node_count() == 0 || self.extent.span().end <= text.node_count();
        is_inside && quote(text, &self.extent) == self.quote
    }

    /// The mention's own words, or else its nodes.
    pub fn words(&self) -> String {
        let Some(excerpt) = self.excerpt() else { return self.to_string() };
        let parts: Vec<&str> = excerpt.parts.iter().map(|&part| excerpt.slice(part)).collect();
        parts.join(" … ")
    }

    /// The mention in the context that it had. Its nodes are not given, since they count another text.
    pub(super) fn former_quote(&self) -> Quote {
        let mut quote = Quote { text: self.words(), ..Quote::default() };
        if let Some(excerpt) = self.excerpt() {
            let bytes = excerpt.bytes_of(excerpt.mention());
            quote.before = excerpt.text[..bytes.start as usize].into();
            quote.after = excerpt.text[bytes.end as usize..].into();
        }
        quote
    }

    /// None if the quote marks no mention.
    pub(super) fn excerpt(&self) -> Option<Excerpt> {
        let mut words: Vec<&str> = self.quote.split(' ').collect();
        let parts = self.parts_by_count(&words).or_else(|| self.parts_by_brackets(&words))?;
        for part in &parts {
            let first = &mut words[part.first().index()];
            *first = first.strip_prefix('[')?;
            let last = &mut words[part.last().index()];
            *last = last.strip_suffix(']')?;
        }
        let mut excerpt = Excerpt { text: words.join(" "), words: Vec::new(), parts };
        let mut start = 0;
        for word in words {
            let end = start + word.len() as u32;
            excerpt.words.push(Span::new(start, end));
            start = end + 1;
        }
        Some(excerpt)
    }

    /// Counting is right even if the text has brackets of its own, but not if a word has a space.
    fn parts_by_count(&self, words: &[&str]) -> Option<Vec<Span>> {
        let first_quoted = self.extent.span().start.saturating_sub(CONTEXT);
        let mut parts = Vec::new();
        for part in self.extent.parts() {
            let part: Span = Span::new(part.start - first_quoted, part.end - first_quoted);
            if !words.get(part.first().index())?.starts_with('[') || !words.get(part.last().index())?.ends_with(']') {
                return None;
            }
            parts.push(part);
        }
        Some(parts)
    }

    fn parts_by_brackets(&self, words: &[&str]) -> Option<Vec<Span>> {
        let mut parts = Vec::new();
        let mut end = 0;
        for _ in self.extent.parts() {
            let start = end + words[end..].iter().position(|word| word.starts_with('['))?;
            end = start + words[start..].iter().position(|word| word.ends_with(']'))? + 1;
            parts.push(Span::new(start as u32, end as u32));
        }
        Some(parts)
    }
}

impl Excerpt {
    /// From the mention's first word to its last.
    pub fn mention(&self) -> Span {
        self.parts[0].hull(self.parts[self.parts.len() - 1])
    }

    pub fn bytes_of(&self, words: Span) -> Span<Bytes> {
        self.words[words.first().index()].hull(self.words[words.last().index()])
    }

    pub fn slice(&self, words: Span) -> &str {
        let bytes = self.bytes_of(words);
        &self.text[bytes.start as usize..bytes.end as usize]
    }
}

/// As in `under [the door] of her`. It is empty if the text has no words there.
fn quote(text: &Text, extent: &Extent) -> String {
    let span = extent.span();
    if !text.has_words() || span.end > text.node_count() {
        return String::new();
    }
    let with_context = Span::new(span.start.saturating_sub(CONTEXT), (span.end + CONTEXT).min(text.node_count()));
    let mut parts = extent.parts().iter().peekable();
    let mut quote = String::with_capacity(128);
    for node in with_context.nodes() {
        quote.push(' ');
        if parts.peek().is_some_and(|part| part.first() == node) {
            quote.push('[');
        }
        quote.push_str(text.word(node));
        if parts.next_if(|part| part.last() == node).is_some() {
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
        let parts: Vec<String> =
            self.extent.parts().iter().map(|part| format!("{}-{}", part.start, part.end - 1)).collect();
        formatter.pad(format!("{} {}", parts.join(","), self.quote).trim_end())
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
        let parts: Option<Vec<Span>> = nodes.split(',').map(parse_span).collect();
        let extent = parts.and_then(Extent::from_parts);
        let extent = extent.ok_or("expected nodes and a quote, as in `2-3 found [a letter] under`")?;
        Ok(Self { extent, quote: quote.into() })
    }
}
