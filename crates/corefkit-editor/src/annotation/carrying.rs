//! Carries an annotation, and its history, over to a corrected text.
//!
//! No mention is dropped. One whose words are gone becomes *lost*: it keeps its entity, attributes and links, until a
//! person gives it new words or removes it, or the words come back with a later correction.

use std::collections::{HashMap, HashSet};

use corefkit::align::Revision;

use super::parts::{LostWords, Mention};
use super::{History, Tables};
use crate::prose::{IndexedText, Passage, Prose, Run, quote};

/// A lost mention remembers so many positions of the text on either side.
const CONTEXT: u32 = 30;

pub struct Carrier<'a> {
    old: &'a IndexedText,
    new: &'a Prose,
    revision: Revision,
}

impl<'a> Carrier<'a> {
    /// Nothing if `new` is not a version of `old`, but another text.
    pub fn new(old: &'a IndexedText, new: &'a Prose) -> Option<Self> {
        let revision = Revision::between(old.as_str(), new.text.as_str());
        revision.is_same_text().then_some(Self { old, new, revision })
    }

    /// The position in the new text that is nearest to where `position` was.
    pub fn position_near(&self, position: u32) -> u32 {
        self.new.text.position_of(self.revision.place_near(self.old.byte_of(position)))
    }

    /// Each passage has the same fate wherever it occurs, so the steps of the history still follow from each other.
    pub fn carry(&self, tables: &mut Tables, history: &mut History) {
        let present: Vec<&mut Mention> = tables.mentions.iter_mut().flatten().collect();
        let past = history.mentions_mut();
        let mut fates = Fates::default();
        for mentions in [present, past] {
            self.decide_fates(&mentions, &mut fates);
            for mention in mentions {
                self.carry_mention(mention, &fates);
            }
        }
    }

    /// If `the old man` and `old man` lose their `the`, only one can be `old man`. It is the one that was so before.
    fn decide_fates(&self, mentions: &[&mut Mention], fates: &mut Fates) {
        let mut changed = Vec::new();
        for mention in mentions.iter().filter(|mention| !mention.is_lost()) {
            let Some(carried) = self.carry_passage(&mention.passage) else { continue };
            if self.old.slice(mention.passage.hull()) == self.new.text.slice(carried.hull()) {
                fates.claim(&mention.passage, carried);
            } else {
                changed.push((&mention.passage, carried));
            }
        }
        for (old, carried) in changed {
            fates.claim(old, carried);
        }
        for lost in mentions.iter().filter_map(|mention| mention.lost.as_deref()) {
            if !fates.found.contains_key(lost) {
                let found = self.find_again(lost).filter(|passage| fates.taken.insert(passage.clone()));
                fates.found.insert(lost.clone(), found);
            }
        }
    }

    /// Nothing unless the new text has the words in their context, and just once.
    fn find_again(&self, lost: &LostWords) -> Option<Passage> {
        let mut matches = self.new.text.as_str().match_indices(&lost.context);
        let (Some((byte, _)), None) = (matches.next(), matches.next()) else { return None };
        let offset = self.new.text.position_of(byte as u32);
        let mut runs = Vec::new();
        for run in lost.passage.runs() {
            runs.push(Run { start: run.start.checked_add(offset)?, end: run.end.checked_add(offset)? });
        }
        self.new.tidy(&runs)
    }

    fn lost_words(&self, passage: &Passage) -> LostWords {
        let hull = passage.hull();
        let bytes =
            self.old.bytes_of(Run { start: hull.start.saturating_sub(CONTEXT), end: hull.end.saturating_add(CONTEXT) });
        let offset = self.old.position_of(bytes.start);
        let mut runs = Vec::new();
        for run in passage.runs() {
            runs.push(Run { start: run.start.saturating_sub(offset), end: run.end.saturating_sub(offset) });
        }
        LostWords {
            quote: quote(self.old, passage),
            context: self.old.as_str()[bytes.range()].into(),
            passage: runs.try_into().expect("a passage has a run"),
        }
    }

    fn carry_mention(&self, mention: &mut Mention, fates: &Fates) {
        mention.head = mention.head.and_then(|head| self.carry_run(head));
        mention.minimal = mention.minimal.as_ref().and_then(|minimal| self.carry_passage(minimal));
        let carried = match mention.lost.as_deref() {
            Some(lost) => fates.found[lost].as_ref(),
            None => fates.carried.get(&mention.passage),
        };
        if let Some(carried) = carried {
            mention.passage = carried.clone();
            mention.lost = None;
            return;
        }
        if !mention.is_lost() {
            mention.lost = Some(Box::new(self.lost_words(&mention.passage)));
        }
        let position = self.position_near(mention.passage.hull().start);
        mention.passage = Run { start: position, end: position }.into();
    }

    fn carry_passage(&self, passage: &Passage) -> Option<Passage> {
        let runs: Vec<Run> = passage.runs().iter().filter_map(|&run| self.carry_run(run)).collect();
        self.new.tidy(&runs)
    }

    fn carry_run(&self, run: Run) -> Option<Run> {
        Some(self.new.text.run_of(self.revision.carry(self.old.bytes_of(run))?))
    }
}

/// What becomes of the old passages. No two become the same, and those that are not here are lost.
#[derive(Default)]
struct Fates {
    carried: HashMap<Passage, Passage>,
    /// For all that were lost before.
    found: HashMap<LostWords, Option<Passage>>,
    taken: HashSet<Passage>,
}

impl Fates {
    fn claim(&mut self, old: &Passage, new: Passage) {
        if self.taken.insert(new.clone()) {
            self.carried.insert(old.clone(), new);
        }
    }
}
