//! Finds mentions that have taken in one word too many, as "Ida Berg does" or "Ida Berg ." may have.
//!
//! Such words stand nowhere else, so they cannot be compared with other occurrences. But without the word, the mention
//! is what its entity is usually called, and no other mention ends with that word, or begins with it.

use foldhash::HashMap;

use super::occurrences::is_short_run;
use super::suspicion::{Ground, Suspicion, Usage};
use crate::IdVec;
use crate::learn::{OpenText, Shape, TextId};
use crate::math::Key;
use crate::model::{EntityId, NodeId, Span};

/// How much each usual mention counts against the odd one.
const AGAINST: f32 = 0.02;

/// The entity must have at least so many mentions without the word.
const LEAST_USUAL: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Edge {
    Start,
    End,
}

impl Edge {
    fn node(self, span: Span) -> NodeId {
        match self {
            Self::Start => span.first(),
            Self::End => span.last(),
        }
    }

    fn trim(self, span: Span) -> Span {
        match self {
            Self::Start => Span::new(span.start + 1, span.end),
            Self::End => Span::new(span.start, span.end - 1),
        }
    }
}

pub(super) fn suspect(texts: &IdVec<TextId, OpenText>) -> Vec<Suspicion> {
    let mut at_edges: HashMap<(Edge, Key), u32> = HashMap::default();
    for text in texts {
        for mark in text.marks.all() {
            for edge in [Edge::Start, Edge::End] {
                let word = text.reader.words.key(edge.node(text.marks.cues(mark).span()));
                *at_edges.entry((edge, word)).or_default() += 1;
            }
        }
    }

    let mut suspicions = Vec::new();
    for (id, text) in texts.with_ids() {
        let usual_counts = count_phrases(text);
        for mark in text.marks.all().filter(|&mark| is_short_run(text.marks.cues(mark).extent())) {
            let span = text.marks.cues(mark).span();
            for edge in [Edge::Start, Edge::End] {
                let word = text.reader.words.key(edge.node(span));
                let usual = edge.trim(span);
                if at_edges[&(edge, word)] > 1 || !may_be_stray(text, edge, span) || text.is_marked(usual) {
                    continue;
                }
                let phrase = (text.marks.entity(mark), text.reader.words.key_of_all(usual.nodes()));
                let usage = Usage { as_here: 1, otherwise: usual_counts.get(&phrase).copied().unwrap_or(0) };
                if usage.otherwise >= LEAST_USUAL
                    && let Some(doubt) = usage.doubt(AGAINST)
                {
                    suspicions.push(Suspicion { text: id, doubt, ground: Ground::StrayEdge { mark, usual, usage } });
                }
            }
        }
    }
    suspicions
}

/// How often each entity is called by each phrase that is no pronoun.
fn count_phrases(text: &OpenText) -> HashMap<(EntityId, Key), u32> {
    let mut counts = HashMap::default();
    for mark in text
        .marks
        .all()
        .filter(|&mark| is_short_run(text.marks.cues(mark).extent()) && !text.marks.cues(mark).is_slight())
    {
        let phrase = text.reader.words.key_of_all(text.marks.cues(mark).span().nodes());
        *counts.entry((text.marks.entity(mark), phrase)).or_default() += 1;
    }
    counts
}

/// A part of a name is no stray word, and nor is an adjective in front, as in "poor Ida".
fn may_be_stray(text: &OpenText, edge: Edge, span: Span) -> bool {
    let node = edge.node(span);
    match text.reader.words.shape(node) {
        Shape::Punctuation => true,
        Shape::Plain => edge == Edge::End || text.reader.words.spelling(node).is_common,
        _ => false,
    }
}
