//! Whose words a mention is in: a named speaker's, a quotation's, or the narrator's.

use super::words::{Shape, Words};
use crate::Id;
use crate::grammar::Speech;
use crate::math::Key;
use crate::model::{NodeId, Span, Text};

/// A speaker's name at the head of a turn has at most this many words.
const HEADING_WORDS: usize = 4;

/// Who is quoted is looked for within so many nodes of the quotation.
const ATTRIBUTION_NODES: u32 = 4;

/// Where a mention stands among the turns and quotations of its text.
#[derive(Clone, Copy, Default)]
pub(super) struct Voice {
    /// How often the speaker has changed so far.
    pub turn: u32,
    /// None if no speaker is named.
    pub speaker: Key,
    pub hearer: Key,
    /// Where the speaker's name begins, if the text has it at the head of the turn.
    pub heading: Option<NodeId>,
    pub quoting: Quoting,
    /// The number of the quotation that it is in or beside, or else of the last one before it.
    pub quotation: u32,
    /// Inside a quotation, the nodes just after it, as in “Here,” *said Ida*.
    pub attribution: Span,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Quoting {
    Inside,
    JustAfter,
    JustBefore,
    #[default]
    Outside,
}

struct Turn {
    start: NodeId,
    speaker: Key,
    hearer: Key,
    heading: Option<NodeId>,
}

/// The turns and the quotations of one text, each in order.
pub(super) struct Voices {
    turns: Vec<Turn>,
    quotations: Vec<Span>,
    node_count: u32,
}

impl Voices {
    pub fn of(text: &Text, speech: &Speech, words: &Words) -> Self {
        let mut turns = stated_turns(text, speech);
        if turns.is_empty() {
            turns = turns_under_headings(text, words);
        }
        Self { turns, quotations: quotation_spans(speech), node_count: text.node_count() }
    }

    pub fn at(&self, span: Span) -> Voice {
        let mut voice = Voice::default();
        let turns_so_far = self.turns.partition_point(|turn| turn.start <= span.first());
        if let Some(turn) = self.turns[..turns_so_far].last() {
            let Turn { speaker, hearer, heading, .. } = *turn;
            voice = Voice { turn: turns_so_far as u32, speaker, hearer, heading, ..voice };
        }

        let begun = self.quotations.partition_point(|quotation| quotation.start <= span.start);
        let (earlier, later) = self.quotations.split_at(begun);
        voice.quotation = begun as u32;
        if let Some(quotation) = earlier.last()
            && span.start < quotation.end + ATTRIBUTION_NODES
        {
            if span.start < quotation.end {
                voice.quoting = Quoting::Inside;
                let end = (quotation.end + 1 + ATTRIBUTION_NODES).min(self.node_count);
                voice.attribution = Span::new(quotation.end, end);
            } else {
                voice.quoting = Quoting::JustAfter;
            }
        } else if later.first().is_some_and(|quotation| quotation.start <= span.end + ATTRIBUTION_NODES) {
            voice.quoting = Quoting::JustBefore;
            voice.quotation += 1;
        }
        voice
    }
}

/// The turns of the speakers that the input names, if it names any.
fn stated_turns(text: &Text, speech: &Speech) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut current = ("", "");
    for (sentence, turn) in text.sentences().zip(&speech.turns) {
        if (turn.speaker, turn.hearer()) != current {
            current = (turn.speaker, turn.hearer());
            let speaker = key_of_name(turn.speaker);
            turns.push(Turn { start: sentence.first(), speaker, hearer: key_of_name(turn.hearer()), heading: None });
        }
    }
    turns
}

fn key_of_name(name: &str) -> Key {
    if name.is_empty() { Key::NONE } else { Key::of(name) }
}

/// In a play or a transcript, a turn begins with a name in capitals: "IDA. Who is there?"
fn turns_under_headings(text: &Text, words: &Words) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    for sentence in text.sentences() {
        let capitals = sentence.nodes().take_while(|&node| words.shape(node) == Shape::AllCapitals).count();
        if capitals == 0 || capitals > HEADING_WORDS {
            continue;
        }
        let heading = Span::new(sentence.start, sentence.start + capitals as u32);
        let is_set_off = heading.end == sentence.end || words.is_punctuation(heading.last().next());
        if !is_set_off {
            continue;
        }
        let speaker = words.key_of_all(heading.nodes());
        // A speaker is taken to answer the previous one.
        let hearer = match turns.last() {
            Some(previous) if previous.speaker == speaker => previous.hearer,
            Some(previous) => previous.speaker,
            None => Key::NONE,
        };
        turns.push(Turn { start: sentence.first(), speaker, hearer, heading: Some(heading.first()) });
    }
    turns
}

fn quotation_spans(speech: &Speech) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    let mut previous = None;
    for (node, &quotation) in speech.quotations.with_ids() {
        if quotation.is_some() {
            match spans.last_mut() {
                Some(span) if quotation == previous => span.end += 1,
                _ => spans.push(Span::of_node(node)),
            }
        }
        previous = quotation;
    }
    spans
}
