//! Finds an anchor again in a text that was corrected.
//!
//! The rarest words of its quote vote for the places at which the quote could begin. Around each likely place, the quote
//! is compared with the text, as two versions of one passage. It is found if one place keeps most of it, and no other
//! keeps as much. So `under [the door] of her bakry` is still found after a title was added and `bakry` respelled.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::anchor::{Anchor, Excerpt};
use crate::Id;
use crate::align::Revision;
use crate::math::diff;
use crate::model::{Bytes, Extent, Span, Text};

/// So many words of a quote vote, with at most so many occurrences in all. That keeps the work for an anchor small.
const VOTING_WORDS: usize = 6;
const MOST_VOTES: usize = 4_000;

const MOST_PLACES: usize = 8;

/// By how many words a correction may shift one part of a quote against another.
const SLACK: i64 = 6;

/// A place fits if it keeps this share of a quote's letters.
const LEAST_SHARE: f64 = 0.7;

/// It also fits if a sentence next to the mention has come or gone, and all else is unchanged and has so many letters.
const LEAST_LETTERS_ON_ONE_SIDE: usize = 20;
const LEAST_WORDS_ON_ONE_SIDE: u32 = 4;

/// So many letters are enough within so many words of the old place, where a like passage is unlikely.
const LEAST_LETTERS_NEARBY: usize = 12;
const NEARBY: u64 = 100;

/// A mention whose words were replaced may have become so many words longer.
const MOST_GROWTH: u32 = 2;

/// Where each word of a text occurs, in lower case.
pub(super) struct Concordance {
    occurrences: HashMap<String, Vec<u32>>,
}

/// Where a quote may be now.
struct Match {
    /// The number of its letters in words that are unchanged.
    kept_letters: usize,
    /// The nodes that the mention's words became, if any are left.
    carried: Option<Extent>,
    /// The nodes between the words that stood before and after it.
    between: Option<Span>,
}

impl Concordance {
    pub fn new(text: &Text) -> Self {
        let mut occurrences = HashMap::<String, Vec<u32>>::default();
        for node in text.words() {
            occurrences.entry(text.word(node).to_lowercase()).or_default().push(node.number());
        }
        Self { occurrences }
    }

    /// `text` is the one that this is of. None if the words are gone, or fit several places.
    ///
    /// If the mention itself was respelled, it is what now stands in its place, provided that this `is_marked`.
    pub fn find(&self, text: &Text, anchor: &Anchor, is_marked: impl Fn(&Extent) -> bool) -> Option<Extent> {
        let excerpt = anchor.excerpt()?;
        let old = anchor.extent().span();
        let old_start = i64::from(old.start) - i64::from(excerpt.mention().start);
        let mut matches: Vec<Match> = Vec::new();
        for start in self.likely_starts(&excerpt, old_start) {
            if let Some(found) = Match::around(text, start, &excerpt, start.abs_diff(old_start) <= NEARBY)
                && matches.iter().all(|known| known.start() != found.start())
            {
                matches.push(found);
            }
        }
        let Match { carried, between, .. } = only_best(matches, old.start)?;
        let old_words: String = excerpt.parts.iter().map(|&part| excerpt.slice(part)).collect();
        let carried = carried.filter(|extent| is_respelling(&old_words, text, extent));
        if carried.as_ref().is_some_and(&is_marked) || anchor.extent().is_discontinuous() {
            return carried;
        }
        let replacement = between.filter(|span| span.len() <= old.len() + MOST_GROWTH).map(Extent::from);
        if let Some(replacement) = replacement
            && is_marked(&replacement)
        {
            // Another mention has taken the place, unless it is much the same.
            return is_respelling(&old_words, text, &replacement).then_some(replacement);
        }
        carried
    }

    /// The nodes at which the quote may begin, which can be before the text does.
    fn likely_starts(&self, excerpt: &Excerpt, old_start: i64) -> Vec<i64> {
        let mut voters = Vec::new();
        for place in 0..excerpt.words.len() as u32 {
            if let Some(nodes) = self.occurrences.get(&excerpt.slice(Span::at(place)).to_lowercase()) {
                voters.push((place, nodes));
            }
        }
        voters.sort_by_key(|(_, nodes)| nodes.len());
        let mut votes = Vec::new();
        for (place, nodes) in voters.into_iter().take(VOTING_WORDS) {
            if votes.len() + nodes.len() <= MOST_VOTES {
                votes.extend(nodes.iter().map(|&node| i64::from(node) - i64::from(place)));
            }
        }
        votes.sort_unstable();
        let mut places: Vec<&[i64]> = votes.chunk_by(|a, b| a == b).collect();
        places.sort_by_key(|same| (Reverse(same.len()), same[0].abs_diff(old_start)));
        let most = places.first().map_or(0, |same| same.len());
        places.iter().take(MOST_PLACES).filter(|same| 2 * same.len() >= most).map(|same| same[0]).collect()
    }
}

impl Match {
    /// None if too little of the quote is around `start`.
    fn around(text: &Text, start: i64, excerpt: &Excerpt, is_nearby: bool) -> Option<Self> {
        let window = Window::new(text, start - SLACK, start + excerpt.words.len() as i64 + SLACK);
        let revision = Revision::between(&excerpt.text, &window.text);
        let word_count = excerpt.words.len() as u32;
        let mut kept_letters = 0;
        for word in (0..word_count).map(Span::at) {
            kept_letters += window.unchanged_letters(excerpt, word, &revision);
        }
        let mention = excerpt.mention();
        let carried = revision.carry(excerpt.bytes_of(mention));
        let sentence = carried.map(|bytes| within_sentence(text, excerpt, window.nodes_in(bytes)));
        if sentence.is_some_and(|sentence| is_another_sentence(excerpt, sentence, &revision)) {
            return None;
        }
        if (kept_letters as f64) < LEAST_SHARE * letters(&excerpt.text).count() as f64 {
            let least_letters = if is_nearby { LEAST_LETTERS_NEARBY } else { LEAST_LETTERS_ON_ONE_SIDE };
            let sides = [Span::new(sentence?.start, word_count), Span::new(0, sentence?.end)];
            let has_one_side = sides.into_iter().any(|side| {
                side.len() >= mention.len() + LEAST_WORDS_ON_ONE_SIDE
                    && window.unchanged_letters(excerpt, side, &revision) >= least_letters
            });
            if !has_one_side {
                return None;
            }
        }

        let carry = |words: Span| Some(window.nodes_in(revision.carry(excerpt.bytes_of(words))?));
        let parts: Option<Vec<Span>> = excerpt.parts.iter().map(|&part| carry(part)).collect();
        let before = mention.start.checked_sub(1).and_then(|word| carry(Span::at(word)));
        let after = if mention.end < word_count { carry(Span::at(mention.end)) } else { None };
        let between = match (before, after) {
            (Some(before), Some(after)) if before.end < after.start => Some(Span::new(before.end, after.start)),
            (None, Some(after)) if mention.start == 0 && after.start > 0 => Some(Span::new(0, after.start)),
            _ => None,
        };
        Some(Self { kept_letters, carried: parts.and_then(Extent::from_parts), between })
    }

    fn start(&self) -> Option<u32> {
        self.carried.as_ref().map(Extent::span).or(self.between).map(|span| span.start)
    }
}

/// The words of `excerpt` that are in the mention's sentence.
///
/// `mention` is where that would be in `text`. Where sentences are not known, one may begin or end at the mention.
fn within_sentence(text: &Text, excerpt: &Excerpt, mention: Span) -> Span {
    let mut sentence = mention;
    if text.sentences().len() > 1 {
        sentence = text.sentence(text.sentence_of(mention.first())).hull(mention);
    }
    let quoted = excerpt.mention();
    let word_count = excerpt.words.len() as u32;
    let start = quoted.start.saturating_sub(mention.start - sentence.start);
    let end = (quoted.end + sentence.end - mention.end).min(word_count);
    Span::new(start, end)
}

/// Whether most words around the mention in its `sentence` are gone.
///
/// If "He left at once" is deleted, the "He" that begins the next sentence comes to stand after the same words.
fn is_another_sentence(excerpt: &Excerpt, sentence: Span, revision: &Revision) -> bool {
    let mention = excerpt.mention();
    let around = (sentence.start..mention.start).chain(mention.end..sentence.end);
    let gone = around.clone().filter(|&word| revision.carry(excerpt.bytes_of(Span::at(word))).is_none());
    2 * gone.count() > around.count()
}

/// Whether the words at `extent` differ from `old_words` in one letter, or in fewer than half.
fn is_respelling(old_words: &str, text: &Text, extent: &Extent) -> bool {
    let old: Vec<char> = letters(old_words).collect();
    let new: Vec<char> = extent.nodes().flat_map(|node| letters(text.word(node))).collect();
    if old == new {
        return true;
    }
    let mut removed = 0;
    let mut added = 0;
    for change in diff(old.iter().copied(), new.iter().copied()) {
        removed += change.before.len();
        added += change.after.len();
    }
    let changed = removed.max(added);
    changed <= 1 || 2 * changed < old.len().max(new.len())
}

/// In a text that repeats itself, the old place wins a tie. If it fits less well than another, either could be meant.
fn only_best(mut matches: Vec<Match>, old_start: u32) -> Option<Match> {
    let most_letters = matches.iter().map(|found| found.kept_letters).max()?;
    if matches.iter().any(|found| found.start() == Some(old_start)) {
        matches.retain(|found| found.start() == Some(old_start));
    }
    matches.retain(|found| found.kept_letters == most_letters);
    if matches.len() == 1 { matches.pop() } else { None }
}

/// Some nodes of a text, with a space between any two.
struct Window {
    text: String,
    first_node: u32,
    nodes: Vec<Span<Bytes>>,
}

impl Window {
    fn new(text: &Text, start: i64, end: i64) -> Self {
        let [start, end] = [start, end].map(|node| node.clamp(0, text.node_count().into()) as u32);
        let mut window = Self { text: String::new(), first_node: start, nodes: Vec::new() };
        for node in Span::new(start, end).nodes() {
            let first_byte = window.text.len() as u32;
            window.text.push_str(text.word(node));
            window.nodes.push(Span::new(first_byte, window.text.len() as u32));
            window.text.push(' ');
        }
        window
    }

    fn nodes_in(&self, bytes: Span<Bytes>) -> Span {
        let start = self.nodes.partition_point(|node| node.end <= bytes.start) as u32;
        let end = self.nodes.partition_point(|node| node.start < bytes.end) as u32;
        Span::new(self.first_node + start, self.first_node + end)
    }

    /// The number of letters in some `words` of the excerpt, if they are here unchanged, and else 0.
    fn unchanged_letters(&self, excerpt: &Excerpt, words: Span, revision: &Revision) -> usize {
        let Some(bytes) = revision.carry(excerpt.bytes_of(words)) else { return 0 };
        let old = letters(excerpt.slice(words));
        if old.clone().eq(letters(&self.text[bytes.start as usize..bytes.end as usize])) { old.count() } else { 0 }
    }
}

fn letters(words: &str) -> impl Iterator<Item = char> + Clone {
    words.chars().filter(|character| !character.is_whitespace()).flat_map(char::to_lowercase)
}
