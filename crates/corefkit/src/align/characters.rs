//! Aligns texts that are tokenised differently, or that differ.
//!
//! The texts are merged into one sequence of letters, which is then cut wherever any of them has a
//! word boundary. The pieces, *segments*, are the units that all of them share.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::math::{Change, diff};
use crate::model::{Chars, Span, Text};

/// How many changes in a row may turn out to be one stretch of the same letters.
const LOOKAHEAD: usize = 8;

/// What counts in comparing texts: not case, white space, or how an accent is encoded.
///
/// Formats that divide words by spaces write a space inside a word as `_`.
pub(crate) fn letters(text: &str) -> impl Iterator<Item = char> + '_ {
    text.chars()
        .flat_map(char::to_lowercase)
        .nfd()
        .filter(|&letter| !letter.is_whitespace() && !matches!(letter, '_' | '\u{feff}'))
}

/// The letters of some words.
struct Spelled {
    letters: Vec<char>,
    /// Where each word begins, and the last ends.
    cuts: Vec<u32>,
}

impl Spelled {
    fn of(text: &Text) -> Self {
        let mut spelled = Self { letters: Vec::with_capacity(text.content().len()), cuts: vec![0] };
        for word in text.words().map(|node| text.word(node)) {
            if word.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'_') || word.bytes().all(|byte| byte == b'_')
            {
                spelled.letters.extend(word.bytes().map(|byte| char::from(byte.to_ascii_lowercase())));
            } else {
                spelled.letters.extend(letters(word));
            }
            spelled.cuts.push(spelled.letters.len() as u32);
        }
        spelled
    }

    fn spans(&self) -> impl ExactSizeIterator<Item = Span<Chars>> + '_ {
        self.cuts.windows(2).map(|ends| Span::new(ends[0], ends[1]))
    }

    fn words(&self) -> impl Iterator<Item = &[char]> {
        self.spans().map(|span| &self.letters[span.range()])
    }

    fn slice(&self, letters: &Range<u32>) -> &[char] {
        &self.letters[letters.start as usize..letters.end as usize]
    }

    /// The words that no change touches, and all words.
    fn whole_words(&self, changes: impl Iterator<Item = Range<u32>>) -> (usize, usize) {
        let mut changes = changes.peekable();
        let is_whole = |word: &Span<Chars>| {
            while changes.next_if(|change| change.end <= word.start).is_some() {}
            changes.peek().is_none_or(|change| change.start >= word.end)
        };
        (self.spans().filter(is_whole).count(), self.spans().len())
    }

    /// The changes from these letters to `other`'s: by words first, then by letters inside each stretch.
    fn changes_to(&self, other: &Self) -> Vec<Change> {
        if self.letters == other.letters {
            return Vec::new();
        }
        let in_letters = |Change { before, after }| Change {
            before: self.cuts[before.start as usize]..self.cuts[before.end as usize],
            after: other.cuts[after.start as usize]..other.cuts[after.end as usize],
        };
        let stretches: Vec<Change> = diff(self.words(), other.words()).into_iter().map(in_letters).collect();
        let (mut changes, mut recuts) = (Vec::new(), 0);
        let mut rest = stretches.as_slice();
        while let [Change { before, after }, ..] = rest {
            // Among words that are only cut differently, the word diff may have paired the wrong ones.
            let is_recut = |last: &Change| {
                self.slice(&(before.start..last.before.end)) == other.slice(&(after.start..last.after.end))
            };
            let recut = rest.iter().take(LOOKAHEAD).position(is_recut);
            if recut.is_none() {
                let inner = diff(self.slice(before).iter().copied(), other.slice(after).iter().copied());
                changes.extend(inner.into_iter().map(|inner| Change {
                    before: before.start + inner.before.start..before.start + inner.before.end,
                    after: after.start + inner.after.start..after.start + inner.after.end,
                }));
            }
            recuts += usize::from(recut.is_some());
            rest = &rest[recut.unwrap_or(0) + 1..];
        }
        // Where the words are cut differently throughout, as in Chinese, they are no guide, and letters alone do far better.
        let length = |spelled: &Self| spelled.letters.len() as f64 / spelled.cuts.len() as f64;
        if changes.len() > 1 && (recuts > changes.len() || (length(self) / length(other) - 1.0).abs() > 0.1) {
            let by_letters = diff(self.letters.iter().copied(), other.letters.iter().copied());
            let changed = |changes: &[Change]| {
                changes.iter().map(|change| change.before.len() + change.after.len()).sum::<usize>()
            };
            if 2 * changed(&by_letters) < changed(&changes) {
                return by_letters;
            }
        }
        changes
    }
}

/// How a text differs from those merged before it.
pub(super) struct Difference {
    /// The stretches that differ.
    pub places: usize,
    /// The first of them: the word of the new text, and of the first text.
    pub first: (usize, usize),
    /// Whether at least half of the shorter text's words align whole.
    pub is_same_text: bool,
}

/// Several texts as one sequence of letters.
pub(super) struct Merged {
    /// All letters, cut at every text's word boundaries.
    spelled: Spelled,
    /// Whether every text has the letter.
    shared: Vec<bool>,
    /// For each text, where its words are.
    words: Vec<Vec<Span<Chars>>>,
}

impl Merged {
    pub fn new(first: &Text) -> Self {
        let spelled = Spelled::of(first);
        Self { shared: vec![true; spelled.letters.len()], words: vec![spelled.spans().collect()], spelled }
    }

    pub fn add(&mut self, text: &Text) -> Option<Difference> {
        let new = Spelled::of(text);
        let changes = self.spelled.changes_to(&new);
        // An underscore that is a word of its own in one text may be inside a word in another.
        let counts = |change: &&Change| {
            self.spelled.slice(&change.before).iter().chain(new.slice(&change.after)).any(|&letter| letter != '_')
        };
        let difference = changes.iter().find(counts).map(|first| {
            let ours = self.spelled.whole_words(changes.iter().map(|change| change.before.clone()));
            let theirs = new.whole_words(changes.iter().map(|change| change.after.clone()));
            let (whole, words) = if ours.1 < theirs.1 { ours } else { theirs };
            let word = |change: &Change| new.cuts[1..].partition_point(|&end| end <= change.after.start);
            Difference {
                places: changes.chunk_by(|a, b| word(a) == word(b)).count(),
                first: (word(first), self.words[0].partition_point(|word| word.end <= first.before.start)),
                is_same_text: 2 * whole >= words,
            }
        });
        self.merge(&new, &changes);
        difference
    }

    fn merge(&mut self, new: &Spelled, changes: &[Change]) {
        let (mut letters, mut shared) = (Vec::new(), Vec::new());
        // Where each letter of the old sequence and of the new text goes.
        let (mut old_to, mut new_to) = (Vec::<u32>::new(), Vec::<u32>::new());
        let (old_length, new_length) = (self.spelled.letters.len() as u32, new.letters.len() as u32);
        for change in changes.iter().chain([&Change { before: old_length..old_length, after: new_length..new_length }])
        {
            for old in old_to.len()..change.before.end as usize {
                let is_kept = old < change.before.start as usize;
                old_to.push(letters.len() as u32);
                new_to.extend(is_kept.then_some(letters.len() as u32));
                letters.push(self.spelled.letters[old]);
                shared.push(is_kept && self.shared[old]);
            }
            new_to.extend((letters.len() as u32..).take(change.after.len()));
            letters.extend(new.slice(&change.after));
            shared.resize(letters.len(), false);
        }
        let moved = |to: &[u32], word: Span<Chars>| {
            let start = to.get(word.start as usize).map_or(letters.len() as u32, |&start| start);
            Span::new(start, if word.is_empty() { start } else { to[word.end as usize - 1] + 1 })
        };
        if letters.len() > old_to.len() {
            self.words.iter_mut().flatten().for_each(|word| *word = moved(&old_to, *word));
        }
        self.words.push(new.spans().map(|word| moved(&new_to, word)).collect());
        let mut is_cut = vec![false; letters.len() + 1];
        is_cut[0] = true;
        for word in self.words.iter().flatten() {
            (is_cut[word.start as usize], is_cut[word.end as usize]) = (true, true);
        }
        let cuts = (0..).zip(is_cut).filter_map(|(at, is_cut)| is_cut.then_some(at)).collect();
        (self.spelled, self.shared) = (Spelled { letters, cuts }, shared);
    }

    /// The letters before each segment, and before the end.
    pub fn segment_offsets(&self) -> Vec<u32> {
        self.spelled.cuts.clone()
    }

    /// Each text's words as spans of segments, and whether each segment has a letter of every text.
    pub fn segments(self) -> (Vec<Vec<Span>>, Vec<bool>) {
        let mut segment_at = vec![0; self.shared.len() + 1];
        (0..).zip(&self.spelled.cuts).for_each(|(segment, &cut)| segment_at[cut as usize] = segment);
        let in_segments =
            |word: &Span<Chars>| Span::new(segment_at[word.start as usize], segment_at[word.end as usize]);
        let words = self.words.iter().map(|words| words.iter().map(in_segments).collect()).collect();
        (words, self.spelled.spans().map(|segment| self.shared[segment.range()].contains(&true)).collect())
    }
}
