//! Compares a passage piece by piece, between words that cannot be mistaken.
//!
//! If a sentence is edited and a page is inserted next to it, a diff of the whole would find the sentence's words
//! scattered over that page. A run of words that each version has just once holds them together.

use std::ops::Range;

use foldhash::HashMap;

use super::passages::between_changes;
use super::wording::Wording;
use crate::align::characters::{Spelling, changes_between};
use crate::math::{Change, diff};

/// The words of an anchor.
const ANCHOR_WORDS: usize = 3;

/// If one version has this many more words between two anchors, a sentence may have been inserted or deleted there.
const SHORT_SENTENCE: u32 = 4;

/// Some words of one version.
pub(super) struct Passage<'a> {
    wording: &'a Wording,
    first_word: u32,
    pub spelling: Spelling,
}

impl<'a> Passage<'a> {
    pub fn new(wording: &'a Wording, words: Range<u32>) -> Self {
        Self { wording, first_word: words.start, spelling: wording.spelling.part(words) }
    }

    /// The last of `words` that begins a sentence.
    fn last_sentence_start(&self, words: Range<u32>) -> Option<u32> {
        words.rev().find(|word| self.wording.begins_sentence(self.first_word + word))
    }
}

/// The changes from the letters of one passage to those of the other, in order.
pub(super) fn anchored_changes(old_passage: &Passage, new_passage: &Passage) -> Vec<Change> {
    let old = &old_passage.spelling;
    let new = &new_passage.spelling;
    let mut previous = Cut { old: 0, new: 0 };
    let mut cuts = vec![previous];
    for cut in cuts_inside_anchors(old, new) {
        cuts.extend(cut_before_sentence(old_passage, new_passage, previous, cut));
        cuts.push(cut);
        previous = cut;
    }
    cuts.push(Cut { old: old.words().count() as u32, new: new.words().count() as u32 });
    let mut changes = Vec::new();
    for [start, end] in cuts.array_windows() {
        let old_start = old.boundaries[start.old as usize];
        let new_start = new.boundaries[start.new as usize];
        for Change { before, after } in changes_between(&old.part(start.old..end.old), &new.part(start.new..end.new)) {
            changes.push(Change {
                before: old_start + before.start..old_start + before.end,
                after: new_start + after.start..new_start + after.end,
            });
        }
    }
    changes
}

/// The number of words before one place, in each version.
#[derive(Clone, Copy)]
struct Cut {
    old: u32,
    new: u32,
}

/// Each is after an anchor's first word, so that the pieces on both sides have a word to hold on to.
fn cuts_inside_anchors(old: &Spelling, new: &Spelling) -> Vec<Cut> {
    let new_runs = sole_runs(new);
    let mut anchors = Vec::new();
    for (letters, old_word) in sole_runs(old) {
        if let (Some(old_word), Some(&Some(new_word))) = (old_word, new_runs.get(letters)) {
            anchors.push(Cut { old: old_word + 1, new: new_word + 1 });
        }
    }
    anchors.sort_unstable_by_key(|anchor| anchor.old);
    let mut in_new_order: Vec<u32> = anchors.iter().map(|anchor| anchor.new).collect();
    in_new_order.sort_unstable();
    // Anchors that cross others are left out.
    let crossings = diff(anchors.iter().map(|anchor| anchor.new), in_new_order.into_iter());
    let mut cuts = Vec::new();
    for kept in between_changes(&crossings, anchors.len() as u32) {
        cuts.extend_from_slice(&anchors[kept.old.start as usize..kept.old.end as usize]);
    }
    cuts
}

/// Keeps a sentence's first words with the anchor in it, where other sentences before it have come or gone.
fn cut_before_sentence(old: &Passage, new: &Passage, previous: Cut, anchor: Cut) -> Option<Cut> {
    if (anchor.old - previous.old).abs_diff(anchor.new - previous.new) < SHORT_SENTENCE {
        return None;
    }
    let old_start = old.last_sentence_start(previous.old..anchor.old)?;
    let new_start = new.last_sentence_start(previous.new..anchor.new)?;
    // Otherwise a sentence was divided, or two were joined.
    let is_equally_far = (anchor.old - old_start).abs_diff(anchor.new - new_start) <= 1;
    is_equally_far.then_some(Cut { old: old_start, new: new_start })
}

/// The first word of each run by its letters, with nothing where several runs have them.
fn sole_runs(spelling: &Spelling) -> HashMap<&[char], Option<u32>> {
    let mut runs = HashMap::default();
    for (word, boundaries) in (0..).zip(spelling.boundaries.windows(ANCHOR_WORDS + 1)) {
        let letters = spelling.slice(&(boundaries[0]..boundaries[ANCHOR_WORDS]));
        runs.entry(letters).and_modify(|sole| *sole = None).or_insert(Some(word));
    }
    runs
}
