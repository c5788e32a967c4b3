//! Finds the stretches of a document that an annotator has plainly not done.
//!
//! Someone who marks 8 of 10 mentions that anyone marks, and then none of the last 40, has stopped. They have not
//! decided that those are no mentions, so they have no say on them. The same holds for links where the mentions were
//! given.

use crate::align::Side;
use crate::diagnostic::counted;
use crate::model::{NodeId, Span};

/// When a stretch counts as left out, by what the annotator would be expected to mark there at their usual rate.
struct Threshold {
    /// So many, if the stretch also has `share` of all that anyone marked.
    expected: f64,
    share: f64,
    /// So many, whatever the share.
    expected_anyway: f64,
}

/// Stopping early is common, and there is only one end to look at.
const AT_THE_END: Threshold = Threshold { expected: 8.0, share: 0.15, expected_anyway: 50.0 };

/// One entity that is overlooked costs several links, so these need more evidence.
const LINKS_AT_THE_END: Threshold = Threshold { expected: 10.0, ..AT_THE_END };

/// Of the many stretches between two marks, some are long by chance.
const ELSEWHERE: Threshold = Threshold { expected: 20.0, share: 0.25, expected_anyway: 200.0 };

/// Someone without any link has not begun linking if the others have this many.
const LINKS_TO_BEGIN: usize = 20;

/// A stretch that was left out, in the shared coordinates.
#[derive(Clone, Copy, Debug)]
struct Gap {
    span: Span,
    /// What the others marked in it.
    missed: usize,
}

/// What one annotator has left out of one document.
#[derive(Clone, Debug, Default)]
pub(crate) struct Omissions {
    /// Where they marked nothing.
    unmarked: Vec<Gap>,
    /// Where they have mentions, but no longer linked them.
    unlinked: Option<Gap>,
}

impl Omissions {
    /// Those of each of `sides`.
    pub fn of_all(sides: &[Side]) -> Vec<Self> {
        let mentions: Vec<Vec<Span>> = sides.iter().map(mention_spans).collect();
        let anaphors: Vec<Vec<Span>> = sides.iter().map(anaphor_spans).collect();
        let all_mentions = distinct_starts(&mentions);
        let all_anaphors = distinct_starts(&anaphors);
        let mut found = Vec::new();
        for (mentions, anaphors) in mentions.iter().zip(&anaphors) {
            let mut omissions = Self { unmarked: unmarked_gaps(mentions, &all_mentions), unlinked: None };
            let within_reach: Vec<NodeId> =
                all_anaphors.iter().copied().filter(|&start| omissions.has_marked_at(start)).collect();
            omissions.unlinked = unlinked_gap(anaphors, &within_reach);
            found.push(omissions);
        }
        found
    }

    fn has_marked_at(&self, start: NodeId) -> bool {
        !self.unmarked.iter().any(|gap| gap.span.contains(start))
    }

    /// Whether they have a say on whether `span` is a mention.
    pub fn has_marked(&self, span: Span) -> bool {
        self.has_marked_at(span.start)
    }

    /// Whether they have a say on the entity of a mention at `span`.
    pub fn has_linked(&self, span: Span) -> bool {
        self.has_marked(span) && !self.unlinked.is_some_and(|gap| gap.span.contains(span.start))
    }

    /// Whether `span` counts in a figure of agreement with them.
    ///
    /// Someone who has linked nothing at all is compared as they stand, since nothing else would be left of them.
    pub fn is_compared(&self, span: Span) -> bool {
        if self.has_no_link() { self.has_marked(span) } else { self.has_linked(span) }
    }

    pub fn is_finished(&self) -> bool {
        self.unmarked.is_empty() && self.unlinked.is_none()
    }

    fn has_no_link(&self) -> bool {
        self.unlinked.is_some_and(|gap| gap.span.start == 0)
    }

    /// Whether anything is left out of a figure of agreement with them.
    pub fn limits_comparison(&self) -> bool {
        !self.unmarked.is_empty() || self.unlinked.is_some() && !self.has_no_link()
    }

    /// What they did not do, in words; nothing if they did it all. `worded` is the side whose words are counted.
    pub fn describe(&self, worded: &Side) -> Option<String> {
        let place = |gap: &Gap| {
            let [first, last] =
                [gap.span.start, gap.span.end].map(|node| worded.nodes(&Span::at(node.min(u32::MAX - 1)).into())[0]);
            match (gap.span.start, gap.span.end) {
                (0, u32::MAX) => "anywhere".into(),
                (_, u32::MAX) => format!("after word {first}"),
                (0, _) => format!("up to word {last}"),
                _ => format!("from word {} to {last}", first + 1),
            }
        };
        let mut clauses = Vec::new();
        for gap in &self.unmarked {
            clauses.push(format!(
                "marked nothing {}, where others have {}",
                place(gap),
                counted(gap.missed, "mention")
            ));
        }
        if let Some(gap) = &self.unlinked {
            clauses.push(format!("linked nothing {}, where others have {}", place(gap), counted(gap.missed, "link")));
        }
        (!clauses.is_empty()).then(|| clauses.join(", and "))
    }
}

fn mention_spans(side: &Side) -> Vec<Span> {
    let mut spans: Vec<Span> = side.mentions().map(|id| side.extent(id).span()).collect();
    spans.sort_by_key(|span| span.start);
    spans
}

/// The mentions that are not the first of their entity.
fn anaphor_spans(side: &Side) -> Vec<Span> {
    let mut is_known = vec![false; side.document().entities().len()];
    let mut spans = Vec::new();
    for id in side.mentions() {
        if std::mem::replace(&mut is_known[side.document().mention(id).entity as usize], true) {
            spans.push(side.extent(id).span());
        }
    }
    spans
}

/// Where anyone's spans begin, in order.
fn distinct_starts(spans: &[Vec<Span>]) -> Vec<NodeId> {
    let mut starts: Vec<NodeId> = spans.iter().flatten().map(|span| span.start).collect();
    starts.sort();
    starts.dedup();
    starts
}

/// `spans` are one annotator's, in order, and `starts` are everyone's.
fn unmarked_gaps(spans: &[Span], starts: &[NodeId]) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let mut reach = 0;
    for span in spans {
        // Nearly all stretches are too short to hold enough, and so need no search.
        if f64::from(span.start.saturating_sub(reach)) >= ELSEWHERE.expected {
            gaps.extend(gap(Span::new(reach, span.start), spans.len(), starts, &ELSEWHERE));
        }
        reach = reach.max(span.end);
    }
    gaps.extend(gap(Span::new(reach, u32::MAX), spans.len(), starts, &AT_THE_END));
    gaps
}

fn unlinked_gap(anaphors: &[Span], starts: &[NodeId]) -> Option<Gap> {
    match anaphors.iter().map(|span| span.end).max() {
        Some(reach) => gap(Span::new(reach, u32::MAX), anaphors.len(), starts, &LINKS_AT_THE_END),
        None => (starts.len() >= LINKS_TO_BEGIN).then_some(Gap { span: Span::new(0, u32::MAX), missed: starts.len() }),
    }
}

/// `span` as a gap, if it is one for an annotator who has made `marked` marks, all outside it.
fn gap(span: Span, marked: usize, starts: &[NodeId], threshold: &Threshold) -> Option<Gap> {
    let missed =
        starts.partition_point(|&start| start < span.end) - starts.partition_point(|&start| start < span.start);
    let rate = (marked as f64 / (starts.len() - missed).max(1) as f64).min(1.0);
    let expected = rate * missed as f64;
    let is_large = expected >= threshold.expected && missed as f64 >= threshold.share * starts.len() as f64;
    (is_large || expected >= threshold.expected_anyway).then_some(Gap { span, missed })
}
