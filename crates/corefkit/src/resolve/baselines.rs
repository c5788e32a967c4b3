//! The crude responses of Popescu-Belis 2002, section 5.2.

use rand::seq::SliceRandom;

use super::method::Method;
use crate::Id;
use crate::math::generator;
use crate::model::EntityId;

/// An entity for each mention. No id is greater than the number of mentions.
///
/// `given` has each mention's entity in the key, numbered by first mention. `is_pronoun` takes a place in `given`.
pub(crate) fn baseline(
    method: Method,
    given: &[EntityId],
    is_pronoun: impl Fn(usize) -> bool,
    (seed, stream): (u64, u64),
) -> Vec<EntityId> {
    match method {
        Method::Singletons | Method::Rules | Method::Learned => EntityId::all(given.len()).collect(),
        Method::OneEntity => vec![EntityId::new(0); given.len()],
        Method::PronounsApart => {
            // There are no more entities than mentions, so this id is free.
            let all_pronouns = EntityId::from_index(given.len());
            let mut entities = given.to_vec();
            for (place, entity) in entities.iter_mut().enumerate() {
                if is_pronoun(place) {
                    *entity = all_pronouns;
                }
            }
            entities
        }
        Method::Random => {
            let mut entities = given.to_vec();
            entities.shuffle(&mut generator(seed, stream));
            entities
        }
    }
}
