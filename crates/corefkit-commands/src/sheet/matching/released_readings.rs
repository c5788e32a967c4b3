//! How a sheet of corefkit 0.2.0 worded an item's readings, and how a chosen one is found again.
//!
//! A reading's cell names who took it and what it is, as in `A, B: same as “John” (2 mentions)`. If another reading of
//! the item links to a “John” too, both cells end with their antecedent's place: `… (2 mentions) at word 7`.

use std::cmp::Ordering;

use corefkit::disputes::{QuotedDispute, QuotedReading};
use corefkit_report::printable;
use foldhash::HashSet;

use crate::sheet::cells::word_number;

/// What stands between an entity's size and the place of the antecedent.
const AT_WORD: &str = ") at word ";

/// `text` without spaces around it, and without any apostrophe that may guard it against being taken for a formula.
pub(super) fn as_read_back(text: &str) -> String {
    printable(text).trim().trim_start_matches(['\'', ' ']).into()
}

fn reading_cell(reading: &QuotedReading, item_readings: &[QuotedReading]) -> String {
    let cell = format!("{}: {}", reading.annotators.join(", "), reading.reading);
    if has_namesake(reading, item_readings)
        && let Some(unclosed) = cell.strip_suffix(')')
        && let Some(word) = antecedent_word(reading)
    {
        return format!("{unclosed}{AT_WORD}{word}");
    }
    cell
}

/// Whether `reading` names an entity, and another of `item_readings` names one by the same words.
fn has_namesake(reading: &QuotedReading, item_readings: &[QuotedReading]) -> bool {
    let Some((words, _)) = split_at_size(&reading.reading) else { return false };
    let naming_entities = item_readings.iter().filter_map(|other| split_at_size(&other.reading));
    naming_entities.filter(|&(other_words, _)| other_words == words).count() > 1
}

/// Splits `same as “John” (2 mentions)` into `same as “John` and `2 mentions)`. None if no entity is named.
fn split_at_size(reading: &str) -> Option<(&str, &str)> {
    reading.rsplit_once("” (")
}

fn antecedent_word(reading: &QuotedReading) -> Option<u32> {
    reading.context.as_ref().map(word_number)
}

/// A reading's cell, taken apart.
struct ReadingCell<'a> {
    annotators: HashSet<&'a str>,
    /// What they decided, up to the size.
    words: &'a str,
    /// The size of the entity that it names. Empty if it names none.
    size: &'a str,
    antecedent_word: Option<u32>,
}

impl<'a> ReadingCell<'a> {
    fn parse(cell: &'a str) -> Option<Self> {
        let (annotators, reading) = cell.split_once(": ")?;
        let (words, ending) = split_at_size(reading).unwrap_or((reading, ""));
        let (size, antecedent_word) = match ending.split_once(AT_WORD) {
            Some((size, word)) => (size, word.parse().ok()),
            None => (ending.trim_end_matches(')'), None),
        };
        Some(Self { annotators: annotators.split(", ").collect(), words, size, antecedent_word })
    }

    /// How well this cell of an earlier sheet fits `reading`, whose cell is now `present_cell`: one point for the same
    /// annotators, and one for the same size. None if it must be another reading, or gets no point.
    fn likeness(&self, reading: &QuotedReading, present_cell: &str) -> Option<u8> {
        let present_cell = as_read_back(present_cell);
        let present = ReadingCell::parse(&present_cell)?;
        let has_moved = self.antecedent_word.is_some() && self.antecedent_word != antecedent_word(reading);
        if present.words != self.words || has_moved || present.annotators.is_disjoint(&self.annotators) {
            return None;
        }
        let points = u8::from(present.annotators == self.annotators) + u8::from(present.size == self.size);
        (points > 0).then_some(points)
    }
}

/// The place of the reading of `item` whose cell was `chosen` in an earlier sheet. None unless one fits best.
///
/// The cell need not be the same now. A revision may have changed either some of those who took the reading or the
/// size of its entity, and another order of the inputs changes the order of the annotators.
pub(super) fn find_reading(item: &QuotedDispute, chosen: &str) -> Option<usize> {
    let chosen = ReadingCell::parse(chosen)?;
    let mut best_likeness = 0;
    let mut sole_best = None;
    for (place, reading) in item.readings.iter().enumerate() {
        let Some(likeness) = chosen.likeness(reading, &reading_cell(reading, &item.readings)) else { continue };
        match likeness.cmp(&best_likeness) {
            Ordering::Greater => {
                best_likeness = likeness;
                sole_best = Some(place);
            }
            Ordering::Equal => sole_best = None,
            Ordering::Less => {}
        }
    }
    sole_best
}
