//! Finds every occurrence of words that are marked somewhere, and how it is marked there.

use foldhash::{HashMap, HashSet};

use super::names::is_name;
use crate::learn::{MarkId, OpenText, Shape};
use crate::math::Key;
use crate::model::{Extent, NodeId, Span};
use crate::{Id, IdVec};

/// Longer mentions are not looked for elsewhere.
const MOST_NODES: u32 = 8;

/// If more nodes than this follow a text's last mention, the annotation is taken not to have got there.
const UNFINISHED_NODES: u32 = 100;

/// What the first mention with some words tells about them.
pub(super) struct Phrase {
    pub is_name: bool,
}

/// The words of all short mentions.
#[derive(Default)]
pub(super) struct Phrases {
    pub by_key: HashMap<Key, Phrase>,
    /// The keys of their first word, their first two, and so on.
    beginnings: HashSet<Key>,
}

/// One place where a phrase stands.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub phrase: Key,
    pub span: Span,
    /// The mention with just these nodes.
    pub mark: Option<MarkId>,
    /// Whether it lies inside a longer mention.
    pub is_nested: bool,
    /// The longest mention inside it, as "Berg" may be in "Ida Berg".
    pub core: Option<MarkId>,
}

impl Phrases {
    pub fn add(&mut self, text: &OpenText) {
        let words = &text.reader.words;
        for mark in text.marks.all() {
            let cues = text.marks.cues(mark);
            let span = cues.span();
            if !is_short_run(cues.extent()) || span.nodes().any(|node| words.shape(node) == Shape::Empty) {
                continue;
            }
            let mut key = Key::NONE;
            for node in span.nodes() {
                key = extended(key, text, node);
                self.beginnings.insert(key);
            }
            self.by_key.entry(key).or_insert(Phrase { is_name: is_name(text, cues) });
        }
    }

    /// In text order, but the shorter first. Words that are only a part of another mention's phrase are left out.
    pub fn find_in(&self, text: &OpenText) -> Vec<Occurrence> {
        let layout = Layout::of(text);
        let mut occurrences = Vec::new();
        for first in layout.annotated.nodes() {
            let mut key = Key::NONE;
            for last in Span::new(first.number(), layout.annotated.end).nodes() {
                key = extended(key, text, last);
                if !self.beginnings.contains(&key) {
                    break;
                }
                if self.by_key.contains_key(&key) {
                    occurrences.extend(layout.occurrence(key, Span::from_to(first, last)));
                }
            }
        }
        occurrences
    }
}

/// Whether a mention's words are compared with those at other places.
pub(super) fn is_short_run(extent: &Extent) -> bool {
    extent.span().len() <= MOST_NODES && !extent.is_discontinuous()
}

/// A capital counts, so that "Rose" is not found in "the sun rose".
fn extended(key: Key, text: &OpenText, node: NodeId) -> Key {
    let words = &text.reader.words;
    Key::of((key, words.key(node), words.has_capital(node)))
}

/// Where the mentions of one text lie.
struct Layout {
    /// As far as the annotation has got.
    annotated: Span,
    marked: HashMap<Span, MarkId>,
    /// The spans of the mentions that have a gap or do not refer.
    set_aside: HashSet<Span>,
    /// For each node, the latest end of the mentions that begin there.
    end_from: IdVec<NodeId, u32>,
    /// The same, of those that begin before it.
    end_from_before: IdVec<NodeId, u32>,
    /// For each node, the span of all mentions that it heads.
    headed: IdVec<NodeId, Option<Span>>,
}

impl Layout {
    fn of(text: &OpenText) -> Self {
        let node_count = text.reader.words.count();
        let mut marked = HashMap::default();
        let mut set_aside = HashSet::default();
        let mut end_from = IdVec::filled(0, node_count as usize);
        let mut headed: IdVec<NodeId, Option<Span>> = IdVec::filled(None, node_count as usize);
        for mark in text.marks.all() {
            let cues = text.marks.cues(mark);
            let span = cues.span();
            if cues.extent().is_discontinuous() {
                set_aside.insert(span);
            } else {
                marked.insert(span, mark);
            }
            end_from[span.first()] = span.end.max(end_from[span.first()]);
            headed[cues.head] = Some(headed[cues.head].map_or(span, |other| other.hull(span)));
        }

        let mut end_from_before = IdVec::with_capacity(end_from.len());
        let mut last_end = 0;
        for &end in &end_from {
            end_from_before.push(last_end);
            last_end = last_end.max(end);
        }
        let is_finished = last_end > 0 && node_count - last_end <= UNFINISHED_NODES;
        let annotated = Span::new(0, if is_finished { node_count } else { last_end });

        for mention in text.document().mentions().iter().filter(|mention| mention.detail().non_referring) {
            set_aside.extend(text.aligned.to_parsed(&mention.extent).map(|extent| extent.span()));
        }
        Self { annotated, marked, set_aside, end_from, end_from_before, headed }
    }

    fn occurrence(&self, phrase: Key, span: Span) -> Option<Occurrence> {
        let mark = self.marked.get(&span).copied();
        if mark.is_none() && (self.set_aside.contains(&span) || self.is_part_of_other_phrase(span)) {
            return None;
        }
        let is_nested = self.end_from_before[span.first()] >= span.end || self.end_from[span.first()] > span.end;
        Some(Occurrence { phrase, span, mark, is_nested, core: self.core(span) })
    }

    /// As "Berg" is in "Ida Berg", but not in "the plane of Berg". Words that cross a mention's start count too.
    fn is_part_of_other_phrase(&self, span: Span) -> bool {
        let crosses = (span.start + 1..span.end).contains(&self.end_from_before[span.first()]);
        crosses || span.nodes().any(|node| self.headed[node].is_some_and(|headed| !span.covers(headed)))
    }

    fn core(&self, span: Span) -> Option<MarkId> {
        for length in (1..span.len()).rev() {
            for start in span.start..=span.end - length {
                if let Some(&mark) = self.marked.get(&Span::new(start, start + length)) {
                    return Some(mark);
                }
            }
        }
        None
    }
}
