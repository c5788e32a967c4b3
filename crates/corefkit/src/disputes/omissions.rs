//! Finds the stretches of a document that an annotator has plainly not done.
//!
//! Someone who marks 8 of 10 mentions that anyone marks, and then none of the last 40, has stopped. They have not
//! decided that those are no mentions, so they have no say on them. The same holds for links where the mentions were
//! given.

use crate::align::Side;
use crate::diagnostic::counted;
use crate::model::Span;

/// When a stretch counts as left out, by what the annotator would be expected to mark there at their usual rate.
struct Threshold {
    /// So many, if the stretch also has `share` of all that anyone marked.
    expected: f64,
    share: f64,
    /// So many, whatever the share.
    expected_anyway: f64,
}

/// Stopping early is common, and there is only one end to look at.
const AT_THE_END: Threshold = Threshold { expected: 8.0, share: 0.15, expected_anyway: 25.0 };

/// One entity that is overlooked costs several links, so these need more evidence.
const LINKS_AT_THE_END: Threshold = Threshold { expected: 10.0, ..AT_THE_END };

/// Of the many stretches between two marks, some are long by chance.
const ELSEWHERE: Threshold = Threshold { expected: 20.0, share: 0.25, expected_anyway: 200.0 };

/// Someone without any link has not begun linking if the others have this many.
const LINKS_TO_BEGIN: usize = 10;

/// Marks are strays inside one stretch if, on each side of them, this many times as many would be expected.
const STRAY_FACTOR: f64 = 5.0;

/// Where a stretch ends that goes on to the end of the document.
const THE_END: u32 = u32::MAX;

/// A stretch that was left out, in the shared coordinates.
#[derive(Clone, Copy, Debug)]
struct Gap {
    span: Span,
    /// What the others marked in it.
    missed: usize,
    /// What the annotator marked in it all the same, as a search for a name would.
    strays: usize,
}

/// What one annotator has left out of one document.
#[derive(Clone, Debug, Default)]
pub(crate) struct Omissions {
    /// Where they marked nothing.
    unmarked: Vec<Gap>,
    /// Where they have mentions, but did not link them.
    unlinked: Vec<Gap>,
    /// Whether that is everywhere.
    has_no_link: bool,
}

impl Omissions {
    /// Those of each of `sides`.
    pub fn find(sides: &[Side]) -> Vec<Self> {
        let mentions: Vec<Vec<Span>> = sides.iter().map(mention_spans).collect();
        let anaphors: Vec<Vec<Span>> = sides.iter().map(anaphor_spans).collect();
        let all_mentions = distinct_starts(&mentions);
        let all_anaphors = distinct_starts(&anaphors);
        let mut found = Vec::new();
        for (mentions, anaphors) in mentions.iter().zip(&anaphors) {
            let unmarked = gaps(mentions, &all_mentions, &AT_THE_END);
            let within_reach: Vec<u32> =
                all_anaphors.iter().copied().filter(|&start| !is_in(&unmarked, start)).collect();
            let has_no_link = anaphors.is_empty() && within_reach.len() >= LINKS_TO_BEGIN;
            let unlinked = if has_no_link {
                vec![Gap { span: Span::new(0, THE_END), missed: within_reach.len(), strays: 0 }]
            } else {
                gaps(anaphors, &within_reach, &LINKS_AT_THE_END)
            };
            found.push(Self { unmarked, unlinked, has_no_link });
        }
        found
    }

    /// Whether they have a say on whether `span` is a mention.
    pub fn has_marked(&self, span: Span) -> bool {
        !is_in(&self.unmarked, span.start)
    }

    /// Whether they have a say on the entity of a mention at `span`.
    pub fn has_linked(&self, span: Span) -> bool {
        self.has_marked(span) && !is_in(&self.unlinked, span.start)
    }

    /// Whether `span` counts in a figure of agreement with them.
    ///
    /// Someone who has linked nothing at all is compared as they stand, since nothing else would be left of them.
    pub fn is_compared(&self, span: Span) -> bool {
        if self.has_no_link { self.has_marked(span) } else { self.has_linked(span) }
    }

    pub fn is_finished(&self) -> bool {
        self.unmarked.is_empty() && self.unlinked.is_empty()
    }

    /// Whether anything is left out of a figure of agreement with them.
    pub fn limits_comparison(&self) -> bool {
        !self.unmarked.is_empty() || (!self.unlinked.is_empty() && !self.has_no_link)
    }

    /// What they did not do, in words; nothing if they did it all. Words are counted in `text_side`.
    pub fn describe(&self, text_side: &Side) -> Option<String> {
        let mut clauses = Vec::new();
        for gap in &self.unmarked {
            clauses.push(format!("marked {}", gap.describe("mention", text_side)));
        }
        for gap in &self.unlinked {
            clauses.push(format!("linked {}", gap.describe("link", text_side)));
        }
        (!clauses.is_empty()).then(|| clauses.join(", and "))
    }
}

impl Gap {
    fn describe(&self, noun: &str, text_side: &Side) -> String {
        let place = match (self.span.start, self.span.end) {
            (0, THE_END) => "anywhere".into(),
            (start, THE_END) => format!("after word {}", words_before(start, text_side)),
            (0, end) => format!("up to word {}", words_before(end, text_side)),
            (start, end) => {
                format!("from word {} to {}", words_before(start, text_side) + 1, words_before(end, text_side))
            }
        };
        let amount = if self.strays == 0 { "nothing" } else { "next to nothing" };
        format!("{amount} {place}, where others have {}", counted(self.missed, noun))
    }

    /// Whether it is left out, for an annotator who has `marked` so many of `all` that anyone marked.
    fn passes(&self, threshold: &Threshold, marked: usize, all: usize) -> bool {
        let elsewhere = all.saturating_sub(self.missed + self.strays).max(1);
        let rate = ((marked - self.strays) as f64 / elsewhere as f64).min(1.0);
        let expected = rate * self.missed as f64;
        let is_large = expected >= threshold.expected && self.missed as f64 >= threshold.share * all as f64;
        is_large || expected >= threshold.expected_anyway
    }
}

/// The number of nodes that `text_side` has before a shared `boundary`.
fn words_before(boundary: u32, text_side: &Side) -> u32 {
    let [first_node, _] = text_side.nodes(&Span::at(boundary).into());
    first_node
}

/// Whether a span that begins at `start` is in one of `gaps`, which are in order.
fn is_in(gaps: &[Gap], start: u32) -> bool {
    let next = gaps.partition_point(|gap| gap.span.end <= start);
    gaps.get(next).is_some_and(|gap| gap.span.contains(start))
}

fn mention_spans(side: &Side) -> Vec<Span> {
    let mut spans: Vec<Span> = side.mentions().map(|id| side.extent(id).span()).collect();
    spans.sort_by_key(|span| span.start);
    spans
}

/// The mentions that are not the first of their entity.
fn anaphor_spans(side: &Side) -> Vec<Span> {
    let mut is_known = side.document().entities().map(|_| false);
    let mut spans = Vec::new();
    for id in side.mentions() {
        let entity = side.document().mention(id).entity;
        if is_known[entity] {
            spans.push(side.extent(id).span());
        }
        is_known[entity] = true;
    }
    spans.sort_by_key(|span| span.start);
    spans
}

/// Where anyone's spans begin, in order.
fn distinct_starts(spans: &[Vec<Span>]) -> Vec<u32> {
    let mut starts: Vec<u32> = spans.iter().flatten().map(|span| span.start).collect();
    starts.sort();
    starts.dedup();
    starts
}

/// The stretches that someone left out who has `spans`, which are in order. `starts` are everyone's.
fn gaps(spans: &[Span], starts: &[u32], at_the_end: &Threshold) -> Vec<Gap> {
    let rate = (spans.len() as f64 / starts.len().max(1) as f64).min(1.0);
    let mut gaps: Vec<Gap> = Vec::new();
    // The annotator's marks since the last of `gaps`.
    let mut marks = 0;
    for run in runs_between(spans, starts) {
        if run.missed as f64 >= AT_THE_END.expected {
            match gaps.last_mut() {
                Some(last) if rate * last.missed.min(run.missed) as f64 >= STRAY_FACTOR * marks as f64 => {
                    last.span.end = run.span.end;
                    last.missed += run.missed;
                    last.strays += marks;
                }
                _ => gaps.push(run),
            }
            marks = 0;
        }
        marks += 1;
    }
    gaps.retain(|gap| {
        let threshold = if gap.span.end == THE_END { at_the_end } else { &ELSEWHERE };
        gap.passes(threshold, spans.len(), starts.len())
    });
    gaps
}

/// The stretch before each of `spans`, which may be empty, and that after the last.
fn runs_between(spans: &[Span], starts: &[u32]) -> Vec<Gap> {
    let mut runs = Vec::with_capacity(spans.len() + 1);
    let mut reach = 0;
    let mut rest = starts;
    for span in spans.iter().chain([&Span::new(THE_END, THE_END)]) {
        let covered = rest.iter().take_while(|&&start| start < reach).count();
        let missed = rest[covered..].iter().take_while(|&&start| start < span.start).count();
        rest = &rest[covered + missed..];
        runs.push(Gap { span: Span::new(reach, span.start.max(reach)), missed, strays: 0 });
        reach = reach.max(span.end);
    }
    runs
}
