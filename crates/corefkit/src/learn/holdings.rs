//! What an entity holds: the words, forms and speakers of its mentions, counted.

use foldhash::HashMap;

use super::cues::{Cues, Look};
use crate::math::Key;

/// How many different hallmarks an entity keeps.
const MOST_HALLMARKS: usize = 16;

/// Something that a mention may have in common with an entity's mentions.
#[derive(Clone, Copy, Hash)]
pub(super) enum Held {
    /// All the words of a mention.
    Form(Key),
    /// The stem of its head.
    Head(Key),
    /// The stem of a telling word.
    Word(Key),
    /// A likely pronoun in the mouth of one speaker.
    SaidBy {
        gist: Key,
        speaker: Key,
    },
    /// A likely pronoun that is said to one hearer.
    SaidTo {
        gist: Key,
        hearer: Key,
    },
    Class(Key),
}

impl Held {
    #[inline]
    pub fn key(self) -> Key {
        Key::of(self)
    }
}

/// The keys by which mentions of the same entity are looked for, however far away they are.
pub(super) fn search_keys(cues: &Cues) -> Vec<Key> {
    let mut keys = vec![Held::Form(cues.form).key()];
    if !cues.is_slight() {
        keys.push(Held::Head(cues.stem).key());
        let names = cues.telling_words.iter().filter(|word| word.is_capitalised);
        keys.extend(names.map(|word| Held::Word(word.stem).key()));
    }
    keys
}

/// All that one mention adds to its entity.
pub(super) fn held_keys(cues: &Cues) -> Vec<Key> {
    let mut keys = Vec::with_capacity(8);
    keys.push(Held::Form(cues.form).key());
    keys.push(Held::Head(cues.stem).key());
    keys.extend(cues.telling_words.iter().map(|word| Held::Word(word.stem).key()));
    if cues.is_slight() && cues.voice.speaker != Key::NONE {
        keys.push(Held::SaidBy { gist: cues.gist, speaker: cues.voice.speaker }.key());
        keys.push(Held::SaidTo { gist: cues.gist, hearer: cues.voice.hearer }.key());
    }
    keys.extend(cues.given.label.map(|label| Held::Class(label).key()));
    keys
}

/// The words by which a mention shows what kind of thing its entity is: "she", or "Mrs" and "Berg".
fn hallmarks(cues: &Cues) -> impl Iterator<Item = Key> + use<> {
    let words = match cues.look {
        Look::Short | Look::Word | Look::Zero => [Some(cues.gist), None],
        _ if cues.word_count == 1 => [Some(cues.head_word), None],
        _ => [Some(cues.head_word), Some(Key::of(("first", cues.first_word)))],
    };
    words.into_iter().flatten()
}

#[derive(Clone, Copy)]
pub(super) struct Hallmark {
    pub key: Key,
    pub count: u32,
}

#[derive(Default)]
pub(super) struct Holdings {
    counts: HashMap<Key, u32>,
    /// The most frequent first.
    hallmarks: Vec<Hallmark>,
}

impl Holdings {
    pub fn add(&mut self, cues: &Cues) {
        for key in held_keys(cues) {
            *self.counts.entry(key).or_default() += 1;
        }
        for key in hallmarks(cues) {
            if let Some(hallmark) = self.hallmarks.iter_mut().find(|hallmark| hallmark.key == key) {
                hallmark.count += 1;
            } else {
                // The rarest makes room, so that a frequent one gets in however late it comes.
                self.hallmarks.truncate(MOST_HALLMARKS - 1);
                self.hallmarks.push(Hallmark { key, count: 1 });
            }
        }
        sort(&mut self.hallmarks);
    }

    /// The mention must have been added.
    pub fn remove(&mut self, cues: &Cues) {
        for key in held_keys(cues) {
            *self.counts.get_mut(&key).expect("the mention was added") -= 1;
        }
        self.hallmarks = self.hallmarks_without(cues);
    }

    #[inline]
    pub fn count(&self, key: Key) -> u32 {
        self.counts.get(&key).copied().unwrap_or(0)
    }

    pub fn hallmarks(&self) -> &[Hallmark] {
        &self.hallmarks
    }

    /// What they would be without one of the entity's mentions.
    pub fn hallmarks_without(&self, cues: &Cues) -> Vec<Hallmark> {
        let mut others = self.hallmarks.clone();
        for key in hallmarks(cues) {
            if let Some(hallmark) = others.iter_mut().find(|hallmark| hallmark.key == key) {
                hallmark.count -= 1;
            }
        }
        others.retain(|hallmark| hallmark.count > 0);
        sort(&mut others);
        others
    }
}

/// The key breaks ties, so that the order does not depend on which mention came when.
fn sort(hallmarks: &mut [Hallmark]) {
    hallmarks.sort_unstable_by_key(|hallmark| (std::cmp::Reverse(hallmark.count), hallmark.key));
}
