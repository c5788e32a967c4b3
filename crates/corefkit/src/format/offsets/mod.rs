//! Finds spans that are given by character offsets, and checks them against the text that they quote.
//!
//! Tools count characters in different ways, and a text may have been saved again since it was annotated. If `"a\nb"`
//! had Windows line ends at the time, its `b` is given as 3..4 and not 2..3. So when some quote is not at its offsets,
//! other ways of counting are tried, and the one that the most quotes confirm is taken.

mod counting;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::quoted;
use crate::model::{Bytes, Chars, Extent, Span, Text};
use crate::source::Source;
use crate::{Code, Diagnostic};
use counting::CharCounting;

/// The most characters at a wrong offset that are gathered for a message.
const MAX_SHOWN_CHARACTERS: usize = 100;

/// A span as a standoff annotation gives it.
#[derive(Clone, Copy)]
pub(in crate::format) struct StandoffSpan<'a> {
    pub fragments: &'a [Span<Chars>],
    /// The text that is said to be there.
    pub quote: Option<&'a str>,
}

/// A span's nodes, none if it holds only white space, or else what is wrong with it.
pub(in crate::format) type Placed = Result<Option<Extent>, String>;

/// The warning for a span of white space, which a slip of the mouse can make.
pub(in crate::format) fn wordless(source: &Source, written: &str) -> Diagnostic {
    let problem = source.problem(Code::Ignored, written, "the mention holds no word; it is dropped");
    problem.remedy("delete it, or correct its span")
}

/// Cuts `content` into words, and finds each span in them.
pub(in crate::format) fn place(content: &str, spans: &[StandoffSpan]) -> (Text, Vec<Placed>) {
    let Trial { counted, is_confirmed, .. } = best_trial(content, spans);
    let confirmed = spans.iter().zip(&is_confirmed).filter(|(_, is_confirmed)| **is_confirmed);
    let fragments = confirmed.flat_map(|(&span, _)| counted.fragments(span));
    let text = Text::from_running(content.into(), fragments.flat_map(|bytes| [bytes.start, bytes.end]));

    let mut finder = Finder::new(&text);
    let mut extents = Vec::with_capacity(spans.len());
    for (&span, is_confirmed) in spans.iter().zip(is_confirmed) {
        extents.push(if is_confirmed {
            Ok(Extent::from_parts(counted.fragments(span).map(|bytes| finder.nodes_in(bytes))))
        } else {
            Err(counted.complaint(span))
        });
    }
    (text, extents)
}

/// How the spans fare under one way of counting.
struct Trial<'a> {
    counted: CountedText<'a>,
    /// For each span.
    is_confirmed: Vec<bool>,
    failures: usize,
}

impl<'a> Trial<'a> {
    fn run(content: &'a str, spans: &[StandoffSpan], counting: CharCounting) -> Self {
        let counted = CountedText { text: content, starts: counting.starts(content) };
        let is_confirmed: Vec<bool> = spans.iter().map(|&span| counted.confirms(span)).collect();
        let failures = is_confirmed.iter().filter(|&&is_confirmed| !is_confirmed).count();
        Self { counted, is_confirmed, failures }
    }
}

/// One way of counting holds for all spans: the first that the most quotes confirm.
fn best_trial<'a>(content: &'a str, spans: &[StandoffSpan]) -> Trial<'a> {
    let mut best = Trial::run(content, spans, CharCounting::default());
    // Without quotes, nothing could confirm another way of counting.
    if best.failures == 0 || spans.iter().any(|span| span.quote.is_none()) {
        return best;
    }
    for counting in CharCounting::alternatives(content) {
        let trial = Trial::run(content, spans, counting);
        if trial.failures < best.failures {
            best = trial;
        }
    }
    best
}

/// A text under one way of counting.
struct CountedText<'a> {
    text: &'a str,
    /// See [`CharCounting::starts`].
    starts: Vec<u32>,
}

impl CountedText<'_> {
    /// Nothing if the span is reversed or outside the text.
    fn bytes(&self, span: Span<Chars>) -> Option<Span<Bytes>> {
        let start = *self.starts.get(span.start as usize)?;
        let end = *self.starts.get(span.end as usize)?;
        (span.start <= span.end).then_some(Span::new(start, end))
    }

    /// The bytes of those fragments that are in the text.
    fn fragments(&self, span: StandoffSpan) -> impl Iterator<Item = Span<Bytes>> {
        span.fragments.iter().filter_map(|&fragment| self.bytes(fragment))
    }

    fn fragment_texts(&self, span: StandoffSpan) -> impl Iterator<Item = &str> {
        self.fragments(span).map(|bytes| &self.text[bytes.range()])
    }

    fn is_inside(&self, span: StandoffSpan) -> bool {
        span.fragments.iter().all(|&fragment| self.bytes(fragment).is_some())
    }

    /// Whether the span is inside the text, and its quote is there if it has one.
    fn confirms(&self, span: StandoffSpan) -> bool {
        if !self.is_inside(span) {
            return false;
        }
        let Some(quote) = span.quote else { return true };
        // Nearly all quotes are exact, which is much faster to check.
        self.fragment_texts(span).eq([quote])
            || self.reads_as(span, quote)
            // Label Studio quotes a line end as a backslash and an `n`.
            || self.reads_as(span, &quote.replace("\\n", " "))
    }

    /// Whether the span's text is `quote`, white space and the composition of accents aside.
    fn reads_as(&self, span: StandoffSpan, quote: &str) -> bool {
        let found = self.fragment_texts(span).flat_map(visible_characters);
        found.nfd().eq(visible_characters(quote).nfd())
    }

    /// What is wrong with a span that is not confirmed.
    fn complaint(&self, span: StandoffSpan) -> String {
        if !self.is_inside(span) {
            return format!("the span is reversed, or outside the text's {} characters", self.starts.len() - 1);
        }
        let quote = span.quote.expect("a span inside the text can only fail by its quote");
        let characters = self.fragment_texts(span).flat_map(|fragment| fragment.chars().chain([' ']));
        let found: String = characters.take(MAX_SHOWN_CHARACTERS).collect();
        format!("the offsets point to {}, not to {}", quoted(&found), quoted(quote))
    }
}

fn visible_characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !character.is_whitespace())
}

/// Finds the nodes of spans, and is fastest where each span is near the one before.
pub(in crate::format) struct Finder<'a> {
    nodes: &'a [Span<Bytes>],
    /// The boundary between nodes that was found last.
    last_boundary: usize,
}

impl<'a> Finder<'a> {
    /// The nodes on either side of the last boundary that are searched first.
    const NEAR: usize = 16;

    pub fn new(text: &'a Text) -> Self {
        Self { nodes: text.offsets(), last_boundary: 0 }
    }

    /// The nodes that have a byte in `bytes`, as [`Text::nodes_in`] gives them.
    pub fn nodes_in(&mut self, bytes: Span<Bytes>) -> Span {
        let start = self.find_boundary(|node| node.end <= bytes.start);
        let end = self.find_boundary(|node| node.start < bytes.end);
        Span::new(start, end)
    }

    /// The number of nodes for which `is_before` holds. They must be the first ones.
    fn find_boundary(&mut self, is_before: impl Fn(&Span<Bytes>) -> bool) -> u32 {
        let near_start = self.last_boundary.saturating_sub(Self::NEAR);
        let near_end = self.nodes.len().min(self.last_boundary + Self::NEAR);
        let nearby = near_start + self.nodes[near_start..near_end].partition_point(&is_before);
        // A boundary at either edge of those nodes may really lie beyond it.
        let is_certain = near_start < nearby && nearby < near_end;
        self.last_boundary = if is_certain { nearby } else { self.nodes.partition_point(is_before) };
        self.last_boundary as u32
    }
}
