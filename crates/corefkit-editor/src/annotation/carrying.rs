//! Carries an annotation, and its history, over to a corrected text.
//!
//! No mention is dropped. One whose words are gone becomes *lost*: it keeps its entity, attributes and links, until a
//! person gives it new words or removes it.

use std::collections::{HashMap, HashSet};

use corefkit::align::Revision;

use super::parts::Mention;
use super::{History, Tables};
use crate::prose::{IndexedText, Passage, Prose, Run, quote};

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
    }

    fn carry_mention(&self, mention: &mut Mention, fates: &Fates) {
        mention.head = mention.head.and_then(|head| self.carry_run(head));
        mention.minimal = mention.minimal.as_ref().and_then(|minimal| self.carry_passage(minimal));
        if let Some(carried) = fates.carried.get(&mention.passage) {
            mention.passage = carried.clone();
            return;
        }
        if !mention.is_lost() {
            mention.lost_words = Some(quote(self.old, &mention.passage));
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
    taken: HashSet<Passage>,
}

impl Fates {
    fn claim(&mut self, old: &Passage, new: Passage) {
        if self.taken.insert(new.clone()) {
            self.carried.insert(old.clone(), new);
        }
    }
}
