//! The features that compare a mention with all that an entity holds.

use std::borrow::Cow;

use crate::learn::ballot::Ballot;
use crate::learn::bands::wide_band;
use crate::learn::candidates::Question;
use crate::learn::cues::Cues;
use crate::learn::holdings::{Held, Holdings, held_keys};
use crate::learn::words::Words;
use crate::math::Key;
use crate::model::EntityId;

/// How many of an entity's hallmarks are features.
const HALLMARKS: usize = 5;

pub(super) struct EntityFeatures<'a> {
    cues: &'a Cues,
    words: &'a Words,
    holdings: &'a Holdings,
    /// The entity's mentions, apart from the question's. There is at least one.
    size: u32,
    /// Whether the question's mention is in the entity, and so has to be taken out of its holdings.
    holds_mention: bool,
    /// What the mention has added to them, if so.
    added_by_mention: Vec<Key>,
}

impl<'a> EntityFeatures<'a> {
    pub fn new(question: Question<'a>, words: &'a Words, entity: EntityId, size: u32) -> Self {
        let holds_mention = question.marked_in == Some(entity);
        let added_by_mention = if holds_mention { held_keys(question.cues) } else { Vec::new() };
        let holdings = &question.marks.chain(entity).holdings;
        Self { cues: question.cues, words, holdings, size, holds_mention, added_by_mention }
    }

    /// How often the entity's other mentions have this.
    #[inline(always)]
    fn count(&self, held: Held) -> u32 {
        let key = held.key();
        self.holdings.count(key) - self.added_by_mention.iter().filter(|&&added| added == key).count() as u32
    }

    #[inline(always)]
    fn has(&self, held: Held) -> bool {
        self.count(held) > 0
    }

    pub fn add_to(&self, ballot: &mut Ballot) {
        let same_form = self.count(Held::Form(self.cues.form));
        ballot.add(("form", wide_band(same_form), wide_band(self.size - same_form).min(4)));
        if same_form > 0 {
            ballot.add("has form");
        }
        if self.cues.is_slight() {
            self.add_speakers(ballot);
        } else {
            self.add_shared_words(ballot);
        }
        self.add_hallmarks(ballot);
        if let Some(label) = self.cues.given.label {
            // None of its mentions have this class, up to half, or most.
            ballot.add(("class", (2 * self.count(Held::Class(label))).div_ceil(self.size)));
        }
    }

    fn add_shared_words(&self, ballot: &mut Ballot) {
        let cues = self.cues;
        let has_head = self.has(Held::Head(cues.stem));
        let mut shared = 0;
        let mut shared_names = 0;
        let mut new_names = 0;
        for word in &cues.telling_words {
            let is_shared = self.has(Held::Word(word.stem));
            shared += u32::from(is_shared);
            shared_names += u32::from(is_shared && word.is_capitalised);
            new_names += u32::from(!is_shared && word.is_capitalised);
        }
        let new_words = cues.telling_words.len() as u32 - shared;
        ballot.add(("words", has_head, shared.min(3), new_words.min(2)));
        ballot.add(("names", has_head, shared_names.min(2), new_names.min(2)));
        ballot.add(("head", has_head, self.has(Held::Word(self.words.spelling(cues.head).stem))));
        if shared > 0 {
            ballot.add("has word");
        }
        if shared_names > 0 {
            ballot.add("has name");
        }
        if shared > 0 || has_head {
            ballot.add(("shares, head", cues.head_word));
            ballot.add(("shares, length", wide_band(cues.word_count)));
            ballot.add(("shares, word before", cues.word_before));
            ballot.add(("shares, word after", cues.word_after));
        }
        if has_head && let Some(grammar) = cues.grammar {
            ballot.add(("has head, relation", grammar.relation, grammar.number));
        }
    }

    /// In the context of "she", these learn that "her" and "Mrs" speak for an entity, and "his" against it.
    fn add_hallmarks(&self, ballot: &mut Ballot) {
        let hallmarks = if self.holds_mention {
            Cow::Owned(self.holdings.hallmarks_without(self.cues))
        } else {
            Cow::Borrowed(self.holdings.hallmarks())
        };
        if let Some(main) = hallmarks.first() {
            ballot.add(("main hallmark", main.key));
        }
        for hallmark in hallmarks.iter().take(HALLMARKS) {
            ballot.add(("hallmark", hallmark.key));
        }
    }

    /// "I" is who speaks, and "you" who is spoken to.
    fn add_speakers(&self, ballot: &mut Ballot) {
        let Cues { voice, gist, .. } = *self.cues;
        if voice.speaker != Key::NONE {
            ballot.add(("said by", self.count(Held::SaidBy { gist, speaker: voice.speaker }).min(2)));
            ballot.add(("said to", self.count(Held::SaidTo { gist, hearer: voice.hearer }).min(2)));
            ballot.add(("is named", self.has(Held::Form(voice.speaker)), self.has(Held::Form(voice.hearer))));
        }
        for node in voice.attribution.nodes() {
            if self.words.has_capital(node) && self.has(Held::Word(self.words.spelling(node).stem)) {
                ballot.add("is quoted");
            }
        }
    }
}
