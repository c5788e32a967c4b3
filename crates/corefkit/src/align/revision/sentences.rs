//! Follows whole sentences, and leaves the passages between them to be compared word by word.
//!
//! Words alone mislead: `He came back.` shares its first word with `He left.`, if that is inserted before it.

use std::ops::Range;

use foldhash::HashMap;

use super::wording::Wording;
use super::{Link, passages};
use crate::math::diff;

/// A sentence with fewer words and signs, such as `He nodded.`, may well be deleted here and written anew there.
const SHORTEST_MOVED: usize = 4;

/// What `new` has of `old`, in the order of `old`.
pub(super) fn links_between(old: &Wording, new: &Wording) -> Vec<Link> {
    let mut pairing = Pairing { old: Sentences::new(old), new: Sentences::new(new), partners: Vec::new() };
    pairing.partners.resize(pairing.old.words.len(), None);
    pairing.pair_in_order();
    pairing.pair_moved();
    pairing.into_links()
}

struct Sentences<'a> {
    wording: &'a Wording,
    words: Vec<Range<u32>>,
    /// Whether each has been given a counterpart in the other version.
    is_taken: Vec<bool>,
}

impl<'a> Sentences<'a> {
    fn new(wording: &'a Wording) -> Self {
        let words = wording.sentences();
        Self { wording, is_taken: vec![false; words.len()], words }
    }

    fn spellings(&self) -> impl Iterator<Item = &'a [char]> {
        self.words.iter().map(|words| self.wording.spell(words.clone()))
    }

    /// The free sentences by their spelling, with nothing where several have it.
    fn free_by_spelling(&self) -> HashMap<&'a [char], Option<usize>> {
        let mut free = HashMap::default();
        for (sentence, spelling) in self.spellings().enumerate() {
            if !self.is_taken[sentence] && self.words[sentence].len() >= SHORTEST_MOVED {
                free.entry(spelling).and_modify(|sole| *sole = None).or_insert(Some(sentence));
            }
        }
        free
    }

    fn free_from(&self, start: usize) -> Range<usize> {
        start..start + self.is_taken[start..].iter().take_while(|&&is_taken| !is_taken).count()
    }

    fn free_before(&self, end: usize) -> Range<usize> {
        end - self.is_taken[..end].iter().rev().take_while(|&&is_taken| !is_taken).count()..end
    }

    /// There must be at least one sentence.
    fn words_of(&self, sentences: &Range<usize>) -> Range<u32> {
        self.words[sentences.start].start..self.words[sentences.end - 1].end
    }
}

struct Pairing<'a> {
    old: Sentences<'a>,
    new: Sentences<'a>,
    /// For each old sentence, the new one with the same letters.
    partners: Vec<Option<usize>>,
}

impl Pairing<'_> {
    fn pair(&mut self, old: usize, new: usize) {
        self.partners[old] = Some(new);
        self.old.is_taken[old] = true;
        self.new.is_taken[new] = true;
    }

    fn pair_in_order(&mut self) {
        let changes = diff(self.old.spellings(), self.new.spellings());
        for kept in passages::between_changes(&changes, self.old.words.len() as u32) {
            for (old, new) in kept.old.zip(kept.new) {
                self.pair(old as usize, new as usize);
            }
        }
    }

    fn pair_moved(&mut self) {
        let added = self.new.free_by_spelling();
        for (spelling, removed) in self.old.free_by_spelling() {
            if let (Some(old), Some(&Some(new))) = (removed, added.get(spelling)) {
                self.pair(old, new);
            }
        }
    }

    fn into_links(mut self) -> Vec<Link> {
        let mut links = Vec::new();
        let mut sentence = 0;
        while let Some(&partner) = self.partners.get(sentence) {
            if let Some(partner) = partner {
                let old = self.old.wording.spelling.letters_of_words(self.old.words[sentence].clone());
                let new = self.new.wording.spelling.letters_of_words(self.new.words[partner].clone());
                links.push(Link { old, new });
                sentence += 1;
            } else {
                let passage = self.old.free_from(sentence);
                links.extend(self.links_of_passage(&passage));
                sentence = passage.end;
            }
        }
        links
    }

    /// Compares old sentences that have no partner with the new ones that are next to their neighbours' partners.
    fn links_of_passage(&mut self, passage: &Range<usize>) -> Vec<Link> {
        let mut best_links = Vec::new();
        let mut best_counterpart = 0..0;
        for counterpart in self.counterparts_of(passage) {
            let old_words = self.old.words_of(passage);
            let new_words = self.new.words_of(&counterpart);
            let links = passages::links_between(self.old.wording, old_words, self.new.wording, new_words);
            if letter_count(&links) > letter_count(&best_links) {
                best_links = links;
                best_counterpart = counterpart;
            }
        }
        self.new.is_taken[best_counterpart].fill(true);
        best_links
    }

    /// There are two only if something was moved.
    fn counterparts_of(&self, passage: &Range<usize>) -> Vec<Range<usize>> {
        let start = match passage.start.checked_sub(1) {
            Some(previous) => self.partners[previous].expect("a passage begins after a paired sentence") + 1,
            None => 0,
        };
        let end = match self.partners.get(passage.end) {
            Some(partner) => partner.expect("a passage ends before a paired sentence"),
            None => self.new.words.len(),
        };
        let mut counterparts = vec![self.new.free_from(start), self.new.free_before(end)];
        counterparts.dedup();
        counterparts.retain(|counterpart| !counterpart.is_empty());
        counterparts
    }
}

fn letter_count(links: &[Link]) -> usize {
    links.iter().map(|link| link.old.len()).sum()
}
