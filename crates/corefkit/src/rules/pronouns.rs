//! The rule for pronouns of the third person: the most salient of the earlier mentions that agree.
//!
//! Salience is a sum of points: for a mention's role in its clause, for its form, and for how often its entity was
//! mentioned, less points for its distance. In "Ida saw Kim. She waved", "Ida" has 4 as a subject and "Kim" 2 as an
//! object, and each loses 3 for being a sentence back.

use super::linkable::{Linkable, LinkableId, Linkables, agree};
use crate::grammar::{Class, MentionType, Number, Person};
use crate::{Id, IdVec};

/// The most points that a mention can have: 4 for its role, 4 for its form and 3 for its entity.
const MOST_SALIENT: i64 = 11;

/// The entities of the linkables that were resolved.
///
/// Here a linkable joins the entity of just one antecedent, and entities never merge. Each goes by the linkable that
/// began it.
pub(super) struct EntitiesSoFar<'a> {
    linkables: &'a Linkables<'a>,
    /// For each linkable, the one that began its entity.
    founders: IdVec<LinkableId, LinkableId>,
    by_founder: IdVec<LinkableId, EntitySoFar<'a>>,
}

#[derive(Clone, Copy, Default)]
struct EntitySoFar<'a> {
    size: u32,
    /// That of its first mention that has one.
    gender: &'a str,
}

#[derive(Clone, Copy)]
struct Favourite {
    linkable: LinkableId,
    salience: i64,
}

impl<'a> EntitiesSoFar<'a> {
    pub fn new(linkables: &'a Linkables<'a>) -> Self {
        Self {
            linkables,
            founders: linkables.ids().collect(),
            by_founder: IdVec::filled(EntitySoFar::default(), linkables.len()),
        }
    }

    /// Puts a linkable into the entity of its antecedent, or else into a new one.
    pub fn add(&mut self, id: LinkableId, antecedent: Option<LinkableId>) {
        if let Some(antecedent) = antecedent {
            self.founders[id] = self.founders[antecedent];
        }
        let entity = &mut self.by_founder[self.founders[id]];
        entity.size += 1;
        if entity.gender.is_empty() {
            entity.gender = self.linkables[id].gender;
        }
    }

    fn entity_of(&self, id: LinkableId) -> &EntitySoFar<'a> {
        &self.by_founder[self.founders[id]]
    }

    /// The antecedent of a pronoun. Of equally salient ones, it is the nearest.
    pub fn most_salient_for(&self, id: LinkableId) -> Option<LinkableId> {
        let pronoun = &self.linkables[id];
        let mut best: Option<Favourite> = None;
        for earlier in id.window_before() {
            let cost_of_mentions_between = i64::from((id.number() - earlier.number()) / 4);
            // Looking further back is no use once distance alone outweighs all that a mention could have for it.
            if best.is_some_and(|best| best.salience >= MOST_SALIENT - cost_of_mentions_between) {
                break;
            }
            let salience = self.salience(earlier, pronoun) - cost_of_mentions_between;
            // Agreement takes longer to test, so it comes second.
            if best.is_none_or(|best| salience > best.salience) && self.agrees(earlier, pronoun) {
                best = Some(Favourite { linkable: earlier, salience });
            }
        }
        best.map(|best| best.linkable)
    }

    /// The points of a mention, before those for the mentions between it and the pronoun are taken off.
    fn salience(&self, id: LinkableId, pronoun: &Linkable) -> i64 {
        let earlier = &self.linkables[id];
        // A point each time that the entity doubles.
        let for_entity = i64::from(self.entity_of(id).size.clamp(1, 8).ilog2());
        let sentences_back = pronoun.sentence.saturating_sub(earlier.sentence) as i64;
        points_for_role_and_form(earlier, pronoun) + for_entity - 3 * sentences_back
    }

    fn agrees(&self, id: LinkableId, pronoun: &Linkable) -> bool {
        let earlier = &self.linkables[id];
        // An organisation may be "they".
        let is_collective = pronoun.number == Number::Plural && pronoun.class == Class::Organisation;
        earlier.person == Person::Third
            && pronoun.may_corefer_with(earlier)
            && (agree(pronoun.number, earlier.number) || is_collective)
            && genders_agree(pronoun.gender, self.entity_of(id).gender)
            && !would_be_reflexive(pronoun, earlier)
    }
}

fn points_for_role_and_form(earlier: &Linkable, pronoun: &Linkable) -> i64 {
    // "This" and "that" look for a clause, and take no notice of the role of a full phrase.
    if pronoun.is_demonstrative && earlier.kind.is_full() {
        return if earlier.is_clause { 4 } else { 0 };
    }
    let for_role = match earlier.relation {
        relation if relation.starts_with("nsubj") => 4,
        "obj" | "root" | "nmod:poss" => 2,
        "compound" => -3,
        _ => 0,
    };
    // A personal pronoun tends to follow another pronoun, and most of all the same one.
    let for_form = if pronoun.is_demonstrative || earlier.kind.is_full() {
        0
    } else if earlier.lemma == pronoun.lemma {
        4
    } else {
        2
    };
    for_role + for_form
}

/// Either may list several genders, as in `Masc,Neut`.
fn genders_agree(of_pronoun: &str, of_entity: &str) -> bool {
    agree(of_pronoun, of_entity) || of_pronoun.split(',').any(|gender| of_entity.contains(gender))
}

/// In "Ida saw her", "her" is not Ida: another argument of the same verb would be "herself".
fn would_be_reflexive(pronoun: &Linkable, earlier: &Linkable) -> bool {
    pronoun.parent.is_some()
        && pronoun.parent == earlier.parent
        && pronoun.kind != MentionType::Reflexive
        && matches!(pronoun.relation, "obj" | "obl" | "iobj")
}
