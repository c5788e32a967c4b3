//! Tells which of the words that changed were only respelled.

use std::ops::Range;

use super::Link;
use super::wording::Wording;
use crate::math::diff;

/// How many words from either end of a gap are tried. Further in, a likeness is chance.
const REACH: u32 = 8;

/// How many old words may become how many new ones, as when `OBrien` becomes `O'Brien`. Of equals, the first wins.
const SHAPES: [(u32, u32); 5] = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1)];

/// Some old words, and the new ones that they may have become.
struct Candidate {
    old: Range<u32>,
    new: Range<u32>,
    likeness: usize,
}

/// The respelled words of a gap between words that were kept, in order.
pub(super) fn links_between(old: &Wording, old_gap: Range<u32>, new: &Wording, new_gap: Range<u32>) -> Vec<Link> {
    if old_gap.is_empty() || new_gap.is_empty() {
        return Vec::new();
    }
    let chosen = if is_one_character(old.spell(old_gap.clone())) && is_one_character(new.spell(new_gap.clone())) {
        vec![Candidate { old: old_gap, new: new_gap, likeness: 0 }]
    } else {
        likeliest(candidates(old, &old_gap, new, &new_gap))
    };
    let mut links = Vec::new();
    for pair in chosen {
        links.push(Link { old: old.spelling.letters_of_words(pair.old), new: new.spelling.letters_of_words(pair.new) });
    }
    links
}

/// To replace a word of one character by another is to respell it, as in `他` for `她`, or `l` for `I`.
fn is_one_character(letters: &[char]) -> bool {
    matches!(letters, [letter] if letter.is_alphanumeric())
}

fn candidates(old: &Wording, old_gap: &Range<u32>, new: &Wording, new_gap: &Range<u32>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (old_count, new_count) in SHAPES {
        for old_words in near_ends(old_gap, old_count) {
            for new_words in near_ends(new_gap, new_count) {
                if let Some(likeness) = likeness(old.spell(old_words.clone()), new.spell(new_words.clone())) {
                    candidates.push(Candidate { old: old_words.clone(), new: new_words, likeness });
                }
            }
        }
    }
    candidates
}

/// The runs of `count` words that begin within reach of either end of `gap`.
fn near_ends(gap: &Range<u32>, count: u32) -> impl Iterator<Item = Range<u32>> {
    let head_end = gap.end.min(gap.start + REACH);
    let tail_start = gap.end.saturating_sub(REACH).max(head_end);
    let starts = (gap.start..head_end).chain(tail_start..gap.end);
    starts.map(move |start| start..start + count).filter(|words| words.end <= gap.end)
}

/// The best candidates that keep their order.
fn likeliest(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.likeness));
    let mut chosen: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        if chosen.iter().all(|other| is_before(&candidate, other) || is_before(other, &candidate)) {
            chosen.push(candidate);
        }
    }
    chosen.sort_by_key(|candidate| candidate.old.start);
    chosen
}

fn is_before(first: &Candidate, second: &Candidate) -> bool {
    first.old.end <= second.old.start && first.new.end <= second.new.start
}

/// By how much two spellings exceed having two thirds of their letters in common. Nothing if they fall short of that.
fn likeness(old: &[char], new: &[char]) -> Option<usize> {
    if old.len() == 2 && new.len() == 2 && (old[0] == new[0]) != (old[1] == new[1]) {
        // One wrong letter is all that it takes in such a short word, as in `hc` for `he`.
        return Some(0);
    }
    let total = old.len() + new.len();
    // Most pairs fail these tests, which are far cheaper than a diff.
    if 3 * old.len().min(new.len()) < total || 3 * old.iter().filter(|letter| new.contains(letter)).count() < total {
        return None;
    }
    // Swapped letters leave too little in common only in the shortest words, such as `ti` for `it`.
    if old.len() == 2 && old.iter().rev().eq(new) {
        return Some(0);
    }
    let changes = diff(old.iter().copied(), new.iter().copied());
    let common = old.len() - changes.iter().map(|change| change.before.len()).sum::<usize>();
    (3 * common).checked_sub(total)
}
