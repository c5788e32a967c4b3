//! Tells versions of one text from different texts.

use std::ops::Range;

use super::Link;
use super::wording::Wording;

/// A long text has most words of any short one, here and there. It seldom has this many of them in a row.
const TELLING_RUN: usize = 4;

/// Whether half of all words are kept, or a third of the shorter text's in runs. Punctuation does not count.
pub(super) fn is_same_text(old: &Wording, new: &Wording, links: &[Link]) -> bool {
    let old_count = count_words(old, 0..old.word_count());
    let new_count = count_words(new, 0..new.word_count());
    let shorter_count = old_count.min(new_count);
    if shorter_count == 0 {
        return old_count == new_count;
    }
    let mut kept = 0;
    let mut kept_in_runs = 0;
    for run in links.chunk_by(|link, next| link.old.end == next.old.start && link.new.end == next.new.start) {
        let count: usize = run.iter().map(|link| count_words(old, old.words_in(&link.old))).sum();
        kept += count;
        if count >= TELLING_RUN.min(shorter_count) {
            kept_in_runs += count;
        }
    }
    4 * kept >= old_count + new_count || 3 * kept_in_runs >= shorter_count
}

fn count_words(wording: &Wording, words: Range<u32>) -> usize {
    words.filter(|&word| !wording.is_sign(word)).count()
}
