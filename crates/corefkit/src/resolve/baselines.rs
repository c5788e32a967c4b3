//! The crude responses of Popescu-Belis 2002, section 5.2.

use rand::seq::SliceRandom;

use super::Method;
use crate::math::generator;

/// An entity for each mention, below their number plus one. `given` has the key's, numbered by first mention.
pub(crate) fn baseline(
    method: Method,
    given: &[u32],
    is_pronoun: impl Fn(usize) -> bool,
    (seed, stream): (u64, u64),
) -> Vec<u32> {
    let count = given.len() as u32;
    match method {
        Method::Singletons | Method::Rules => (0..count).collect(),
        Method::OneEntity => vec![0; given.len()],
        Method::PronounsApart => (0..given.len()).map(|at| if is_pronoun(at) { count } else { given[at] }).collect(),
        Method::Random => {
            let mut entities = given.to_vec();
            entities.shuffle(&mut generator(seed, stream));
            entities
        }
    }
}
