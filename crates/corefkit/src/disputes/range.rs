//! The part of each document that is compared.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use crate::Id;
use crate::align::Side;
use crate::model::{Span, Text};

/// The part of each document that is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Range {
    /// Up to the end of the sentence in which the first annotator to stop has their last mention.
    Done,
    /// The first and the last word, counted from 1.
    Words(u32, u32),
}

impl Range {
    /// Its span in the shared coordinates of `sides`. Words and sentences are those of `text_side`.
    pub(super) fn shared_span(self, sides: &[Side], text_side: &Side) -> Span {
        let text = text_side.document().text();
        let in_text = match self {
            Self::Words(first, last) => {
                let words_before = first.saturating_sub(1);
                if text.node_count() == 0 {
                    return Span::new(words_before, last);
                }
                Span::new(start_of_word(text, words_before), start_of_word(text, last))
            }
            Self::Done => {
                let stop = sides.iter().map(end_of_last_mention).min().expect("a document has an annotator");
                match text_side.document_extent(&Span::at(stop.saturating_sub(1)).into()) {
                    Some(last_word) if text.sentences().len() > 1 => {
                        let sentence = text.sentence(text.sentence_of(last_word.span().first()));
                        Span::new(0, sentence.end)
                    }
                    // A text that is not divided into sentences ends at the mention itself.
                    _ => return Span::new(0, stop),
                }
            }
        };
        if in_text.is_empty() { in_text } else { text_side.shared_span(in_text) }
    }
}

/// Where the word begins that has `words_before` it. Beyond the last word, that is the end of the text.
fn start_of_word(text: &Text, words_before: u32) -> u32 {
    text.words().nth(words_before as usize).map_or(text.node_count(), Id::number)
}

/// 0 if the side has no mention.
fn end_of_last_mention(side: &Side) -> u32 {
    side.mentions().map(|mention| side.extent(mention).span().end).max().unwrap_or(0)
}

fn parse_words(text: &str) -> Option<Range> {
    let (first, last) = text.split_once("..").or(text.split_once(['-', ':']))?;
    let first = first.trim().parse().ok()?;
    let last = last.trim().parse().ok()?;
    (first <= last && last > 0).then_some(Range::Words(first, last))
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Done => write!(formatter, "done"),
            Self::Words(first, last) => write!(formatter, "{first}-{last}"),
        }
    }
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "done" {
            return Ok(Self::Done);
        }
        parse_words(text).ok_or_else(|| "write `done`, or word numbers as in 1-500".into())
    }
}

impl TryFrom<String> for Range {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
