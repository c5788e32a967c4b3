//! Finds the texts that two sets of documents share, whole or in part, so that none is judged by what it taught.
//!
//! A text is reduced to its letters and digits in lower case. Of all runs of so many of those, the ones with certain
//! hashes are its samples. A passage thus gives the same samples wherever it stands and however it is cut into words.

use foldhash::HashSet;
use rayon::prelude::*;

use crate::Document;
use crate::math::Key;
use crate::model::NodeId;

/// The characters of a run: about a dozen words.
const RUN: usize = 60;

const SAMPLED_ONE_IN: u32 = 32;

/// A document repeats others if they have one in so many of its samples, or this many, which is about 200 words.
const REPEATED_ONE_IN: usize = 5;
const REPEATED_SAMPLES: usize = 30;

/// The base of the rolling hash. Any large odd number serves.
const BASE: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub key: Key,
    /// Where its run ends.
    pub node: NodeId,
}

/// For each document of two sets, its samples that the other set has too, in text order.
///
/// A stock phrase is not enough: a sample counts only if some document that has it repeats much of the other set, or
/// is much repeated by it.
pub(crate) struct Overlap {
    pub in_input: Vec<Vec<Sample>>,
    pub in_training: Vec<Vec<Sample>>,
}

impl Overlap {
    pub fn find(input: &[&Document], training: &[&Document]) -> Self {
        let mut in_input: Vec<Vec<Sample>> = input.par_iter().map(|document| samples(document)).collect();
        let mut in_training: Vec<Vec<Sample>> = training.par_iter().map(|document| samples(document)).collect();
        let mut shared = repeated_keys(&in_input, &in_training);
        shared.extend(repeated_keys(&in_training, &in_input));
        for samples in in_input.iter_mut().chain(&mut in_training) {
            samples.retain(|sample| shared.contains(&sample.key));
        }
        Self { in_input, in_training }
    }
}

/// What those of `documents` that repeat `others` have in common with them.
fn repeated_keys(documents: &[Vec<Sample>], others: &[Vec<Sample>]) -> HashSet<Key> {
    let in_others: HashSet<Key> = others.iter().flatten().map(|sample| sample.key).collect();
    let mut repeated = HashSet::default();
    for samples in documents {
        let common: Vec<Key> = samples.iter().map(|sample| sample.key).filter(|key| in_others.contains(key)).collect();
        if common.len() >= REPEATED_SAMPLES || common.len() * REPEATED_ONE_IN >= samples.len() {
            repeated.extend(common);
        }
    }
    repeated
}

fn samples(document: &Document) -> Vec<Sample> {
    let text = document.text();
    let mut samples = Vec::new();
    let mut run = [0; RUN];
    let mut count = 0;
    let mut hash: u64 = 0;
    for node in text.nodes() {
        for character in text.word(node).chars().filter(|character| character.is_alphanumeric()) {
            let entering = character.to_lowercase().next().map_or(0, u64::from);
            let leaving = std::mem::replace(&mut run[count % RUN], entering);
            hash = hash.wrapping_mul(BASE).wrapping_add(entering);
            hash = hash.wrapping_sub(leaving.wrapping_mul(const { BASE.wrapping_pow(RUN as u32) }));
            count += 1;
            let key = Key::of(hash);
            if count >= RUN && key.shortened().is_multiple_of(SAMPLED_ONE_IN) {
                samples.push(Sample { key, node });
            }
        }
    }
    // The end stands in for a text that is too short to have a sample.
    if samples.is_empty()
        && count > 0
        && let Some(node) = text.nodes().next_back()
    {
        samples.push(Sample { key: Key::of(hash), node });
    }
    samples
}
