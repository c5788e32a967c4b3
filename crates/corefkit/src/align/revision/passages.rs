//! Finds the words that an edited passage has kept.

use std::ops::Range;

use foldhash::HashSet;

use super::anchors::{Passage, anchored_changes};
use super::wording::Wording;
use super::{Link, respelling};
use crate::align::characters::Spelling;
use crate::math::Change;

/// Passages with more words than this are compared only if they look related, since unrelated ones take long.
const LONG_PASSAGE: usize = 2000;

/// Unrelated passages seldom share this many words in a row.
const TELLING_RUN: usize = 4;

/// The share of such runs that related passages have in common, at least.
const RELATED_SHARE: f64 = 0.05;

/// What some words of `new` have of some words of `old`, in order.
pub(super) fn links_between(old: &Wording, old_words: Range<u32>, new: &Wording, new_words: Range<u32>) -> Vec<Link> {
    let old_part = Passage::new(old, old_words.clone());
    let new_part = Passage::new(new, new_words.clone());
    if old_words.len().min(new_words.len()) > LONG_PASSAGE && !look_related(&old_part.spelling, &new_part.spelling) {
        return Vec::new();
    }
    let whole = Link { old: old.spelling.letters_of_words(old_words), new: new.spelling.letters_of_words(new_words) };
    let mut kept = Vec::new();
    for run in between_changes(&anchored_changes(&old_part, &new_part), whole.old.len() as u32) {
        let run = Link::same(whole.old.start + run.old.start, whole.new.start + run.new.start, run.old.len() as u32);
        kept.extend(whole_words_of(&run, old, new));
    }
    // An empty run at either end gives every gap a run on both sides.
    kept.insert(0, Link::same(whole.old.start, whole.new.start, 0));
    kept.push(Link::same(whole.old.end, whole.new.end, 0));
    for next in 1..kept.len() {
        let [before, after] = kept.get_disjoint_mut([next - 1, next]).expect("these are two runs");
        slide_to_sentence(before, after, old, new);
    }
    let mut links = Vec::new();
    for [before, after] in kept.array_windows() {
        links.push(before.clone());
        let old_gap = old.words_in(&(before.old.end..after.old.start));
        let new_gap = new.words_in(&(before.new.end..after.new.start));
        links.extend(respelling::links_between(old, old_gap, new, new_gap));
    }
    links.extend(kept.pop());
    links.retain(|link| !link.old.is_empty());
    links
}

/// The runs that `changes` leave as they are. Some may be empty.
pub(super) fn between_changes(changes: &[Change], old_length: u32) -> Vec<Link> {
    let mut runs = Vec::new();
    let mut old_start = 0;
    let mut new_start = 0;
    for change in changes {
        runs.push(Link::same(old_start, new_start, change.before.start - old_start));
        old_start = change.before.end;
        new_start = change.after.end;
    }
    runs.push(Link::same(old_start, new_start, old_length - old_start));
    runs
}

fn look_related(old: &Spelling, new: &Spelling) -> bool {
    let old_runs = runs_of_words(old);
    let new_runs = runs_of_words(new);
    let shared = old_runs.intersection(&new_runs).count();
    shared as f64 >= RELATED_SHARE * old_runs.len().min(new_runs.len()) as f64
}

fn runs_of_words(spelling: &Spelling) -> HashSet<&[char]> {
    spelling.boundaries.windows(TELLING_RUN + 1).map(|run| spelling.slice(&(run[0]..run[TELLING_RUN]))).collect()
}

/// The part of a run that is whole words in both versions. The rest may be stray letters of unrelated words.
fn whole_words_of(run: &Link, old: &Wording, new: &Wording) -> Option<Link> {
    let mut shared_boundaries = (0..=run.old.len() as u32)
        .filter(|offset| old.is_boundary(run.old.start + offset) && new.is_boundary(run.new.start + offset));
    let first = shared_boundaries.next()?;
    let last = shared_boundaries.next_back()?;
    Some(Link::same(run.old.start + first, run.new.start + first, last - first))
}

/// Hands the last words of `before` to `after`, if what was inserted or deleted between them is whole sentences then.
///
/// In `He [left. He] came`, the insertion could as well be `[He left.] He came`, and that is likelier.
fn slide_to_sentence(before: &mut Link, after: &mut Link, old: &Wording, new: &Wording) {
    let (longer, gap) = if before.old.end == after.old.start {
        (new, before.new.end..after.new.start)
    } else if before.new.end == after.new.start {
        (old, before.old.end..after.old.start)
    } else {
        return;
    };
    let letters = &longer.spelling.letters;
    for distance in 0..=before.old.len() as u32 {
        let start = gap.start - distance;
        let end = gap.end - distance;
        if gap.is_empty() || (distance > 0 && letters[start as usize] != letters[end as usize]) {
            return;
        }
        let words = longer.words_in(&(start..end));
        let is_whole_words = longer.is_boundary(start) && longer.is_boundary(end);
        if is_whole_words && longer.begins_sentence(words.start) && longer.begins_sentence(words.end) {
            before.old.end -= distance;
            before.new.end -= distance;
            after.old.start -= distance;
            after.new.start -= distance;
            return;
        }
    }
}
