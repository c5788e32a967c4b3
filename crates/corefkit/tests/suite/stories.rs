//! Seeded stories in a made-up language, whose links follow rules that only its annotation shows.

use corefkit::model::{Draft, Mention};
use corefkit::{Corpus, Document, Log};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::*;

/// A name that begins with K goes with the pronoun `ka`, and one with L with `lu`.
const NAMES: [&str; 6] = ["Kirn", "Kelo", "Kasp", "Lamo", "Lisk", "Loth"];
const VERBS: [&str; 5] = ["dremmet", "fallot", "grunit", "sovet", "tralet"];

/// A pronoun stands for the latest name that goes with it, and `en` with a noun is always new.
pub fn story(seed: u64, sentences: usize) -> Document {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut latest = [None, None];
    let mut text = String::new();
    for sentence in 0..sentences {
        let person = random.random_range(0..NAMES.len());
        let group = person / 3;
        match latest[group] {
            Some(earlier) if random.random_bool(0.6) => text += &format!("[p{earlier} {}] ", ["ka", "lu"][group]),
            _ => {
                text += &format!("[p{person} {}] ", NAMES[person]);
                latest[group] = Some(person);
            }
        }
        text += VERBS[random.random_range(0..VERBS.len())];
        if random.random_bool(0.3) {
            text += &format!(" [t{sentence} en {}]", ["bolle", "stolk", "varme"][random.random_range(0..3)]);
        }
        text += " .\n";
    }
    document(&format!("story{seed}"), &text)
}

pub fn stories(seeds: std::ops::Range<u64>) -> Corpus {
    corpus(seeds.map(|seed| story(seed, 40)))
}

/// A copy with some changes.
pub fn changed(document: &Document, change: impl FnOnce(&mut Draft)) -> Document {
    let mut draft = document.without_entities();
    draft.entities = document.entities().clone();
    draft.mentions = document.mentions().map(Mention::clone);
    change(&mut draft);
    draft.finish(&mut Log::default()).unwrap()
}

pub fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(work)
}
