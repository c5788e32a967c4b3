//! Finds the letters in which two texts differ.
//!
//! A diff of all letters is slow, and pairs stray letters of unrelated words. So the words are compared first, and
//! letters only inside each *stretch* of words that differ. From `I do n't like colour` to `I don't like color`, there
//! are two stretches. `do n't` and `don't` have the same letters: they are only *retokenised*, which is no change.
//! Inside the other stretch, the change is the `u`.

use std::ops::Range;

use super::spelling::Spelling;
use crate::math::{Change, diff};

/// How many stretches in a row may turn out to be one that is retokenised.
const LOOKAHEAD: usize = 8;

/// If the average lengths of their words differ by more than this share, two texts were tokenised by different rules.
const SIMILAR_WORD_LENGTH: f64 = 0.1;

/// The changes from the letters of `old` to those of `new`, in order.
pub(in crate::align) fn changes_between(old: &Spelling, new: &Spelling) -> Vec<Change> {
    if old.letters == new.letters {
        return Vec::new();
    }
    let GuidedDiff { changes, retokenised } = diff_guided_by_words(old, new);
    // Where the words are cut differently throughout, as in Chinese, they are no guide. Letters alone do far better.
    if changes.len() > 1 && (retokenised > changes.len() || differ_in_word_length(old, new)) {
        let by_letters = diff_letters(&old.letters, &new.letters);
        if 2 * changed_letters(&by_letters) < changed_letters(&changes) {
            return by_letters;
        }
    }
    changes
}

struct GuidedDiff {
    changes: Vec<Change>,
    /// The number of places at which the same letters are cut into other words.
    retokenised: usize,
}

fn diff_guided_by_words(old: &Spelling, new: &Spelling) -> GuidedDiff {
    let stretches = differing_stretches(old, new);
    let mut found = GuidedDiff { changes: Vec::new(), retokenised: 0 };
    let mut remaining = stretches.as_slice();
    while let [stretch, later @ ..] = remaining {
        if let Some(count) = retokenised_stretches(remaining, old, new) {
            found.retokenised += 1;
            remaining = &remaining[count..];
            continue;
        }
        for change in diff_letters(old.slice(&stretch.before), new.slice(&stretch.after)) {
            found.changes.push(Change {
                before: moved_by(change.before, stretch.before.start),
                after: moved_by(change.after, stretch.after.start),
            });
        }
        remaining = later;
    }
    found
}

/// The runs of words that differ, as positions of letters.
fn differing_stretches(old: &Spelling, new: &Spelling) -> Vec<Change> {
    diff(old.words(), new.words())
        .into_iter()
        .map(|words| Change { before: old.letters_of_words(words.before), after: new.letters_of_words(words.after) })
        .collect()
}

/// How many of the first `stretches`, with the words between them, have the same letters in both texts.
///
/// It may take several, since the diff of words can pair the wrong ones. From `a b ab` to `ab a b`, it pairs `a b`, and
/// leaves one stretch that adds `ab` and one that removes it. Together they have the letters `abab` in both texts.
fn retokenised_stretches(stretches: &[Change], old: &Spelling, new: &Spelling) -> Option<usize> {
    let first = stretches.first()?;
    for (position, last) in stretches.iter().take(LOOKAHEAD).enumerate() {
        let old_letters = old.slice(&(first.before.start..last.before.end));
        let new_letters = new.slice(&(first.after.start..last.after.end));
        if old_letters == new_letters {
            return Some(position + 1);
        }
    }
    None
}

fn diff_letters(old: &[char], new: &[char]) -> Vec<Change> {
    diff(old.iter().copied(), new.iter().copied())
}

fn moved_by(range: Range<u32>, offset: u32) -> Range<u32> {
    offset + range.start..offset + range.end
}

fn changed_letters(changes: &[Change]) -> usize {
    changes.iter().map(|change| change.before.len() + change.after.len()).sum()
}

fn differ_in_word_length(old: &Spelling, new: &Spelling) -> bool {
    (average_word_length(old) / average_word_length(new) - 1.0).abs() > SIMILAR_WORD_LENGTH
}

/// Roughly: there is one boundary more than there are words, so this never divides by zero.
fn average_word_length(spelling: &Spelling) -> f64 {
    spelling.letters.len() as f64 / spelling.boundaries.len() as f64
}
