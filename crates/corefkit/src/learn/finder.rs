//! Proposes mentions: it gives each span the probability that the annotation would mark it.
//!
//! The spans are all runs of a few words, and the noun phrases of the parse. A logistic regression learns from those
//! that were marked, and from those that were passed over.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::ballot::Ballot;
use super::bands::wide_band;
use super::cues::CueReader;
use super::weights::Weights;
use crate::Id;
use crate::grammar::find_noun_phrases;
use crate::math::Key;
use crate::model::{Column, NodeId, Span};

/// Unless it is a noun phrase of the parse, a proposal has at most this many nodes.
const MOST_NODES: u32 = 7;

/// The score of any span before anything is learned, since few are mentions.
const UNLIKELY: f32 = -3.0;

/// What a noun phrase or a listed pronoun has in its favour from the start, so that it is proposed at once.
const FAVOUR: f32 = 3.5;

const RATE: f32 = 0.3;

/// An error below this is not worth the time of correcting.
const NEGLIGIBLE: f32 = 0.005;

/// How often each run of words is marked in one text.
#[derive(Default)]
pub(crate) struct MarkedForms(HashMap<Key, u32>);

impl MarkedForms {
    pub fn add(&mut self, spans: &Spans, span: Span) {
        *self.0.entry(spans.form(span)).or_default() += 1;
    }

    pub fn count(&self, spans: &Spans, span: Span) -> u32 {
        self.0.get(&spans.form(span)).copied().unwrap_or(0)
    }

    /// The span must have been added.
    pub fn remove(&mut self, spans: &Spans, span: Span) {
        *self.0.get_mut(&spans.form(span)).expect("the span was added") -= 1;
    }
}

/// The noun phrases of a text's parse, in order. They are found on first use.
pub(super) type NounPhrases = OnceLock<Vec<Span>>;

/// The spans of one text that could be mentions.
pub(crate) struct Spans<'a> {
    pub(super) reader: &'a CueReader<'a>,
    pub(super) noun_phrases: &'a NounPhrases,
}

impl Spans<'_> {
    fn noun_phrases(&self) -> &[Span] {
        self.noun_phrases.get_or_init(|| {
            let phrases = find_noun_phrases(self.reader.document()).unwrap_or_default();
            let mut spans: Vec<Span> = phrases.iter().map(|phrase| phrase.span).collect();
            spans.sort_unstable();
            spans.dedup();
            spans
        })
    }

    /// Those that begin at `first`, the shortest first.
    pub fn starting_at(&self, first: NodeId) -> Vec<Span> {
        let words = &self.reader.words;
        let mut spans = Vec::new();
        if !words.is_punctuation(first) {
            let reach = Span::new(first.number(), (first.number() + MOST_NODES).min(words.count()));
            for last in reach.nodes().take_while(|&last| words.sentence(last) == words.sentence(first)) {
                // French "l’" ends in a mark.
                if !words.is_punctuation(last) || last == first.next() {
                    spans.push(Span::from_to(first, last));
                }
            }
        }
        let phrases = self.noun_phrases();
        let from_here = &phrases[phrases.partition_point(|phrase| phrase.first() < first)..];
        spans.extend(from_here.iter().take_while(|phrase| phrase.first() == first));
        spans.sort_unstable();
        spans.dedup();
        spans
    }

    /// Of a long span only the ends are read, so that the time does not grow with it.
    fn form(&self, span: Span) -> Key {
        let words = &self.reader.words;
        words.key_of_all(span.nodes().take(MOST_NODES as usize)).then(words.key(span.last()))
    }

    fn is_noun_phrase(&self, span: Span) -> bool {
        self.noun_phrases().binary_search(&span).is_ok()
    }

    fn is_listed_pronoun(&self, span: Span) -> bool {
        let Some(language) = self.reader.language() else { return false };
        span.len() <= 3 && language.pronoun(self.reader.document().text().slice(span)).is_some()
    }

    fn evidence(&self, span: Span, marked_elsewhere: u32) -> Evidence {
        let words = &self.reader.words;
        let first = span.first();
        let last = span.last();
        let next = if span.end < words.count() { last.next() } else { last };
        let previous = first.previous().unwrap_or(first);
        let length = span.len().min(MOST_NODES + 1);
        let form = self.form(span);
        let is_noun_phrase = self.is_noun_phrase(span);
        let is_pronoun = self.is_listed_pronoun(span);

        let mut ballot = Ballot::new(vec![0, length.min(3)], 1);
        ballot.add(("length", length));
        ballot.add(("form", form));
        ballot.add(("marked", wide_band(marked_elsewhere).min(3), words.shape(last)));
        ballot.add(("first", words.key(first)));
        ballot.add(("last", words.key(last)));
        ballot.add(("before", words.key_before(span)));
        ballot.add(("after", words.key_after(span)));
        ballot.add(("shapes", [previous, first, last, next].map(|node| words.shape(node))));
        ballot.add(("common", [first, last, next].map(|node| words.spelling(node).is_common)));
        ballot.add(("first, shape", words.key(first), words.shape(last), words.shape(next)));
        ballot.add(("noun phrase", is_noun_phrase, is_pronoun));
        for inner in span.nodes().take(MOST_NODES as usize).skip(1).filter(|&inner| inner != last) {
            ballot.add(("inner", words.key(inner)));
        }
        if self.reader.has_tags {
            let tags = [previous, first, last, next].map(|node| self.tag(node));
            let [tag_before, first_tag, last_tag, tag_after] = tags;
            ballot.add(("tags", first_tag, last_tag, is_noun_phrase));
            ballot.add(("tags at start", tag_before, first_tag));
            ballot.add(("tags at end", last_tag, tag_after));
        }
        ballot.end_answer(None);
        Evidence { ballot, at_start: if is_noun_phrase || is_pronoun { UNLIKELY + FAVOUR } else { UNLIKELY } }
    }

    fn tag(&self, node: NodeId) -> &str {
        let syntax = self.reader.document().syntax();
        let universal = syntax.value(Column::UPOS, node);
        if universal.is_empty() { syntax.value(Column::POS, node) } else { universal }
    }
}

/// What is known of one span.
struct Evidence {
    /// Its features, as the only answer.
    ballot: Ballot,
    /// Its score before anything is learned.
    at_start: f32,
}

pub(crate) struct Finder {
    weights: Weights,
}

impl Finder {
    pub fn new() -> Self {
        Self { weights: Weights::new() }
    }

    pub fn probability(&self, spans: &Spans, span: Span, marked: &MarkedForms) -> f32 {
        self.weigh(&spans.evidence(span, marked.count(spans, span)))
    }

    /// `marked_elsewhere` is how often the same words are marked at other places of the text.
    pub fn learn(&mut self, spans: &Spans, span: Span, marked_elsewhere: u32, is_mention: bool) {
        let evidence = spans.evidence(span, marked_elsewhere);
        let error = self.weigh(&evidence) - f32::from(is_mention);
        if error.abs() >= NEGLIGIBLE {
            self.weights.correct(evidence.ballot.features(0), evidence.ballot.contexts(), error, RATE);
        }
    }

    fn weigh(&self, evidence: &Evidence) -> f32 {
        let score = evidence.at_start + self.weights.sum(evidence.ballot.features(0), evidence.ballot.contexts());
        1.0 / (1.0 + (-score).exp())
    }
}
