//! Finds the nodes that a span's offsets point at.

use super::dialect::Dialect;
use super::offsets::{WrittenEntities, WrittenSpan};
use super::record::Record;
use super::text::{self, OffsetUnit};
use crate::Result;
use crate::diagnostic::counted;
use crate::model::{NodeId, Span, Text, TextKind};
use crate::source::Source;

/// A document's text, and how its offsets count in that.
pub(super) struct Locator {
    pub text: Text,
    unit: OffsetUnit,
    /// What is added to a span's end to make it exclusive: 1 or 0.
    end_shift: u32,
}

/// The nodes of a span, or what is wrong with it, in words that follow "the span [3, 5]".
pub(super) type Located = Result<Span, String>;

/// The unit of a span that counts words, subwords or characters, whichever the dialect has.
#[derive(Clone, Copy)]
struct DialectUnits;

impl Locator {
    /// Takes the text out of `record`. Running text is cut into words wherever one of `entities` begins or ends.
    pub fn new(source: &Source, dialect: &Dialect, record: &mut Record, entities: &WrittenEntities) -> Result<Self> {
        let end_shift = u32::from(dialect.has_inclusive_ends());
        let (mut text, unit) = text::take(source, dialect, record)?;
        if let OffsetUnit::Characters { starts } = &unit {
            let cuts = entities.spans.iter().flat_map(|span| edge_bytes(span, starts, end_shift));
            text = Text::from_running(text.content().into(), cuts);
        }
        Ok(Self { text, unit, end_shift })
    }

    /// It runs for each mention, so a message is only made for a span that is wrong.
    #[inline]
    pub fn locate(&self, written: &WrittenSpan) -> Located {
        match (written.offsets(), &self.unit) {
            (&[start, end], OffsetUnit::Words) => self.in_words(self.half_open(start, end)?),
            (&[sentence, start, end], OffsetUnit::Words) => self.in_sentence(sentence, self.half_open(start, end)?),
            (&[start, end], OffsetUnit::Subwords { words }) => in_subwords(words, self.half_open(start, end)?),
            (&[start, end], OffsetUnit::Characters { starts }) => {
                self.in_characters(starts, self.half_open(start, end)?)
            }
            _ => Err("is not a pair of offsets".into()),
        }
    }

    #[inline]
    fn half_open(&self, start: u32, end: u32) -> Result<Span<DialectUnits>, String> {
        let span = Span::new(start, end.saturating_add(self.end_shift));
        if !span.is_empty() {
            Ok(span)
        } else if end < start {
            Err("is reversed".into())
        } else {
            Err("is empty".into())
        }
    }

    #[inline]
    fn in_words(&self, words: Span<DialectUnits>) -> Located {
        if self.text.kind() != TextKind::Absent && words.end > self.text.node_count() {
            return Err(outside("text", self.text.node_count() as usize, "word"));
        }
        Ok(Span::new(words.start, words.end))
    }

    #[inline]
    fn in_sentence(&self, sentence: u32, words: Span<DialectUnits>) -> Located {
        if self.text.kind() == TextKind::Absent {
            return Err("names a sentence, but there are no `sentences`".into());
        }
        let sentence = self.text.sentence(sentence as usize);
        if words.end > sentence.len() {
            return Err(outside("sentence", sentence.len() as usize, "word"));
        }
        Ok(Span::new(sentence.start + words.start, sentence.start + words.end))
    }

    #[inline]
    fn in_characters(&self, starts: &[u32], characters: Span<DialectUnits>) -> Located {
        let characters = characters.range();
        let character_count = starts.len() - 1;
        if characters.end > character_count {
            return Err(outside("text", character_count, "character"));
        }
        let nodes = self.text.nodes_in(Span::new(starts[characters.start], starts[characters.end]));
        if nodes.is_empty() { Err("holds only white space".into()) } else { Ok(nodes) }
    }
}

#[inline]
fn in_subwords(words: &[NodeId], subwords: Span<DialectUnits>) -> Located {
    let subwords = subwords.range();
    if subwords.end > words.len() {
        return Err(outside("text", words.len(), "subword"));
    }
    let nodes = Span::from_to(words[subwords.start], words[subwords.end - 1]);
    if nodes.is_empty() { Err("is reversed by `subtoken_map`".into()) } else { Ok(nodes) }
}

#[cold]
fn outside(whole: &str, length: usize, noun: &str) -> String {
    format!("is outside the {whole}, which has {}", counted(length, noun))
}

/// The bytes at which a span of characters begins and ends, as far as those are in the text.
fn edge_bytes(span: &WrittenSpan, character_starts: &[u32], end_shift: u32) -> impl Iterator<Item = u32> {
    let shifts = [0, end_shift];
    let edges = span.offsets().iter().zip(shifts).map(|(&offset, shift)| offset as usize + shift as usize);
    edges.filter_map(|character| character_starts.get(character).copied())
}
