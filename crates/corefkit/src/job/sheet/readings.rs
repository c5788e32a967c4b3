//! How a sheet words an item's readings, and finds a chosen one again.

use foldhash::HashSet;

use super::bare;
use crate::agreement::{QuotedDispute, QuotedReading};
use crate::report::inert;

/// What comes before the place of an antecedent, which is named where another has the same words.
const AT: &str = ") at word ";

/// A reading's cell, taken apart.
struct Cell<'a> {
    annotators: HashSet<&'a str>,
    words: &'a str,
    size: &'a str,
    word: Option<u32>,
}

impl<'a> Cell<'a> {
    fn parse(cell: &'a str) -> Option<Self> {
        let (who, what) = cell.split_once(": ")?;
        let (words, size) = words_and_size(what).unwrap_or((what, ""));
        let (size, word) = size.split_once(AT).unwrap_or((size.trim_end_matches(')'), ""));
        Some(Self { annotators: who.split(", ").collect(), words, size, word: word.parse().ok() })
    }
}

/// The two parts of a reading that names an entity.
fn words_and_size(reading: &str) -> Option<(&str, &str)> {
    reading.rsplit_once("” (")
}

fn word_of(reading: &QuotedReading) -> Option<u32> {
    reading.context.as_ref().map(|quote| quote.nodes[0] + 1)
}

/// The cell of each reading.
pub(super) fn readings(item: &QuotedDispute) -> impl Iterator<Item = String> {
    let all = &item.readings;
    let named = || all.iter().filter_map(|own| words_and_size(&own.reading));
    all.iter().map(move |own| {
        let cell = format!("{}: {}", own.annotators.join(", "), own.reading);
        let has_namesake =
            words_and_size(&own.reading).is_some_and(|(words, _)| named().filter(|other| other.0 == words).count() > 1);
        match (cell.strip_suffix(')'), word_of(own)) {
            (Some(cell), Some(word)) if has_namesake => format!("{cell}{AT}{word}"),
            _ => cell,
        }
    })
}

/// The one reading of `item` that a sheet called `chosen`. A revision may have changed either some who took it or
/// the size of its entity, and another order of the inputs changes the order of the annotators.
pub(super) fn find_reading(item: &QuotedDispute, chosen: &str) -> Option<usize> {
    let chosen = Cell::parse(chosen)?;
    let likeness = |(cell, reading): (String, &QuotedReading)| {
        let cell = inert(&cell);
        let may_be = |own: &Cell| {
            own.words == chosen.words
                && chosen.word.is_none_or(|word| Some(word) == word_of(reading))
                && !own.annotators.is_disjoint(&chosen.annotators)
        };
        let own = Cell::parse(bare(&cell)).filter(may_be);
        own.map_or(0, |own| u8::from(own.annotators == chosen.annotators) + u8::from(own.size == chosen.size))
    };
    let likenesses: Vec<u8> = readings(item).zip(&item.readings).map(likeness).collect();
    let best = likenesses.iter().max().filter(|&&best| best > 0)?;
    let mut found = (0..likenesses.len()).filter(|&reading| likenesses[reading] == *best);
    found.next().filter(|_| found.next().is_none())
}
