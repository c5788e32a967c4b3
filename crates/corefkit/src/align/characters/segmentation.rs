//! The segments of a document, and which of them each word has.

use super::merge::{Difference, MergedTexts};
use crate::align::coordinates::{SegmentId, TokenisationId, WordId};
use crate::diagnostic::{counted, quoted};
use crate::model::{Document, Span};
use crate::{Code, Diagnostic, Id, IdVec, Log, Place, Result};

/// The words that a message quotes from a place where texts differ.
const WORDS_QUOTED: u32 = 4;

/// The pieces of a document's text that none of its tokenisations divides.
pub(in crate::align) struct Segmentation {
    /// For each tokenisation, the segments of each word.
    words: IdVec<TokenisationId, IdVec<WordId, Span<SegmentId>>>,
    /// The segments in which no letter is common to all texts, in order.
    pub not_in_all_texts: Vec<SegmentId>,
    /// The letters before each segment, and before the end. Empty if there is just one tokenisation.
    pub letter_offsets: IdVec<SegmentId, u32>,
}

impl Segmentation {
    /// From a document for each tokenisation. It warns if their texts differ, and fails if they are different texts.
    pub fn new(tokenisations: &IdVec<TokenisationId, &Document>, log: &mut Log) -> Result<Self> {
        let (first, others) = tokenisations.split_first().expect("there is a tokenisation");
        if others.is_empty() {
            return Ok(Self::with_a_segment_for_each_word(first.text().word_count()));
        }
        let mut merged = MergedTexts::new(first.text());
        for other in others {
            if let Some(difference) = merged.add(other.text()) {
                report_difference(first, other, &difference, log)?;
            }
        }
        Ok(Self::from_merged(merged))
    }

    fn with_a_segment_for_each_word(word_count: u32) -> Self {
        let words = (0..word_count).map(Span::at).collect();
        Self { words: vec![words].into(), not_in_all_texts: Vec::new(), letter_offsets: IdVec::new() }
    }

    fn from_merged(merged: MergedTexts) -> Self {
        let mut not_in_all_texts = Vec::new();
        for (position, letters) in merged.spelling.word_spans().enumerate() {
            if !merged.is_common[letters.range()].contains(&true) {
                not_in_all_texts.push(SegmentId::from_index(position));
            }
        }
        let letter_offsets: IdVec<SegmentId, u32> = merged.spelling.boundaries.into();
        // Only the entries at boundaries are filled in, since every word begins and ends at one.
        let mut segments_before = vec![0; merged.spelling.letters.len() + 1];
        for (segment, &offset) in letter_offsets.with_ids() {
            segments_before[offset as usize] = segment.number();
        }
        let words = merged.words.map(|words| {
            words.map(|letters| {
                Span::new(segments_before[letters.start as usize], segments_before[letters.end as usize])
            })
        });
        Self { words, not_in_all_texts, letter_offsets }
    }

    /// The words of a tokenisation, in order.
    pub fn words(&self, tokenisation: TokenisationId) -> impl Iterator<Item = WordId> {
        self.words[tokenisation].ids()
    }

    /// The segments of a word.
    ///
    /// A document whose words are not spelled may go on after the text. Those words have no segments, at its end.
    pub fn segments_of(&self, tokenisation: TokenisationId, word: WordId) -> Span<SegmentId> {
        let words = &self.words[tokenisation];
        if let Some(&segments) = words.get(word) {
            return segments;
        }
        let end = words.last().map_or(0, |last| last.end);
        Span::new(end, end)
    }
}

/// Warns that two texts differ, or refuses them if they have too little in common.
fn report_difference(first: &Document, new: &Document, difference: &Difference, log: &mut Log) -> Result<()> {
    let Passage { place, words } = Passage::new(new, difference.word_in_new_text);
    let Passage { place: first_place, words: first_words } = Passage::new(first, difference.word_in_first_text);
    let name = quoted(&new.name.plain());
    if !difference.is_same_text {
        let message = format!("{name} is not the text of {first_place}: it has {words} where that has {first_words}");
        let remedy = "check that the inputs are the right ones, and that a name means one document";
        return Err(Diagnostic::new(Code::TextDiffers, message).at(place).remedy(remedy).into());
    }
    let places = counted(difference.places, "place");
    let message =
        format!("the text of {name} differs in {places}, first {words} where {first_place} has {first_words}");
    let remedy = "the texts were aligned; words that only one has are ignored when mentions are compared";
    log.warn(Diagnostic::new(Code::TextDiffers, message).at(place).remedy(remedy));
    Ok(())
}

/// A few words of a document, for a message.
struct Passage {
    place: Place,
    words: String,
}

impl Passage {
    fn new(document: &Document, first_word: WordId) -> Self {
        let text = document.text();
        let Some(node) = text.words().nth(first_word.index()) else {
            return Self { place: document.place_of_last_node(), words: "the end".into() };
        };
        let end = text.node_count().min(node.number() + WORDS_QUOTED);
        Self { place: document.place_of(node), words: quoted(text.slice(Span::new(node.number(), end))) }
    }
}
