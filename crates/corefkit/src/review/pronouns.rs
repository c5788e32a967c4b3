//! Finds pronouns of one entity that do not go together.
//!
//! Two pronouns clash if lists or tags give them different genders or numbers, unless the annotation often joins them,
//! as it may "it" and "they" for a company. Where no list or tag knows them, two short words clash if many entities
//! have one and hardly any has both.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::suspicion::Clash;
use crate::Choice;
use crate::grammar::{Genders, Language, MentionType, Number, Person};
use crate::learn::{Cues, Look, MarkId, OpenText};
use crate::math::Key;
use crate::model::EntityId;

/// The doubt of a pronoun whose gender differs, and of one whose number does.
const DOUBT_BY_GENDER: f32 = 0.4;
const DOUBT_BY_NUMBER: f32 = 0.2;

/// Of one entity, only so many different pronouns are compared: the most frequent.
const MOST_PRONOUNS: usize = 12;

/// Two pronouns are often joined if at least so many other entities do it, and one in so many that could.
const OFTEN_AT_LEAST: u32 = 2;
const OFTEN_ONE_IN: u32 = 8;

/// Two words are hardly ever joined if fewer than one in so many entities do it that could.
const HARDLY_ONE_IN: u32 = 25;

/// A pronoun that clashes with `other`, of the same entity.
pub(super) struct Misfit {
    pub mark: MarkId,
    pub other: MarkId,
    pub clash: Clash,
    /// Its doubt, even if the learner has none.
    pub least_doubt: f32,
}

/// All mentions of one entity that are the same pronoun, in text order.
struct Uses {
    gist: Key,
    marks: Vec<MarkId>,
}

/// Which pronouns the entities of a corpus have together.
#[derive(Default)]
pub(super) struct Companionship {
    /// Of the entities with several different pronouns, how many have each.
    entities_with: HashMap<Key, u32>,
    /// How many have both of two. The lesser key comes first.
    entities_with_both: HashMap<[Key; 2], u32>,
}

impl Companionship {
    pub fn add(&mut self, text: &OpenText) {
        for pronouns in mixed_entities(text) {
            for (index, uses) in pronouns.iter().enumerate() {
                *self.entities_with.entry(uses.gist).or_default() += 1;
                for earlier in &pronouns[..index] {
                    *self.entities_with_both.entry(pair(uses.gist, earlier.gist)).or_default() += 1;
                }
            }
        }
    }

    /// The pronouns on the smaller side of each clash. The text must have been added.
    pub fn find_misfits(&self, text: &OpenText) -> Vec<Misfit> {
        let mut misfits = Vec::new();
        for pronouns in mixed_entities(text) {
            for index in 0..pronouns.len() {
                let Some((opponent, clash)) = self.stronger_opponent(text, &pronouns, index) else { continue };
                for (count, &mark) in pronouns[index].marks.iter().enumerate() {
                    let other = opponent.marks[opponent.marks.partition_point(|&other| other < mark).saturating_sub(1)];
                    // The first is reason enough to look at the entity, so the others are left to the learner.
                    let least_doubt = match clash {
                        Clash::Gender if count == 0 => DOUBT_BY_GENDER,
                        Clash::Number if count == 0 => DOUBT_BY_NUMBER,
                        _ => 0.0,
                    };
                    misfits.push(Misfit { mark, other, clash, least_doubt });
                }
            }
        }
        misfits
    }

    /// The most frequent pronoun that clashes with the one at `index`, unless that one's side has more mentions.
    ///
    /// One "its" does not put one "him" in the wrong, if the entity has "he" and "his" as well.
    fn stronger_opponent<'a>(&self, text: &OpenText, pronouns: &'a [Uses], index: usize) -> Option<(&'a Uses, Clash)> {
        let accused = &pronouns[index];
        let (opponent_index, clash) =
            pronouns.iter().enumerate().find_map(|(at, other)| Some((at, self.clash(text, accused, other)?)))?;
        let opponent = &pronouns[opponent_index];
        // In a tie, the pronoun that comes first is right.
        let is_stronger = (self.mentions_against(text, pronouns, accused), index)
            > (self.mentions_against(text, pronouns, opponent), opponent_index);
        is_stronger.then_some((opponent, clash))
    }

    fn mentions_against(&self, text: &OpenText, pronouns: &[Uses], uses: &Uses) -> usize {
        pronouns.iter().filter(|other| self.clash(text, uses, other).is_some()).map(|other| other.marks.len()).sum()
    }

    /// How two pronouns of one entity clash, if they do.
    fn clash(&self, text: &OpenText, a: &Uses, b: &Uses) -> Option<Clash> {
        if a.gist == b.gist {
            return None;
        }
        // The entity at hand is left out of the counts.
        let joined = self.entities_with_both[&pair(a.gist, b.gist)] - 1;
        let could_join = self.entities_with[&a.gist].min(self.entities_with[&b.gist]) - 1;
        if joined >= OFTEN_AT_LEAST && joined * OFTEN_ONE_IN >= could_join {
            return None;
        }
        match shown_by_both(text, text.marks.cues(a.marks[0]), text.marks.cues(b.marks[0])) {
            Some([a, b]) => compare(&a, &b),
            None => ((joined + 1) * HARDLY_ONE_IN <= could_join).then_some(Clash::Usage),
        }
    }
}

fn pair(a: Key, b: Key) -> [Key; 2] {
    [a.min(b), a.max(b)]
}

/// The pronouns of each entity that has several different ones, the most frequent first.
fn mixed_entities(text: &OpenText) -> Vec<Vec<Uses>> {
    let mut by_entity: HashMap<EntityId, HashMap<Key, Vec<MarkId>>> = HashMap::default();
    for mark in text.marks.all() {
        let cues = text.marks.cues(mark);
        if matches!(cues.look, Look::Short | Look::Word) && cues.grammar.is_none_or(|grammar| grammar.kind.is_pronoun())
        {
            by_entity.entry(text.marks.entity(mark)).or_default().entry(cues.gist).or_default().push(mark);
        }
    }
    let mut mixed = Vec::new();
    for by_gist in by_entity.into_values().filter(|by_gist| by_gist.len() > 1) {
        let mut pronouns: Vec<Uses> = by_gist.into_iter().map(|(gist, marks)| Uses { gist, marks }).collect();
        pronouns.sort_unstable_by_key(|uses| (Reverse(uses.marks.len()), uses.marks[0]));
        pronouns.truncate(MOST_PRONOUNS);
        mixed.push(pronouns);
    }
    mixed
}

/// What a pronoun shows of its referent.
struct Shown {
    person: Person,
    number: Number,
    genders: Genders,
}

/// What a list, or else the tags, say of two pronouns.
///
/// If no language is named, each list is tried. Both words would have to be in it by chance for that to mislead.
fn shown_by_both(text: &OpenText, a: &Cues, b: &Cues) -> Option<[Shown; 2]> {
    let named = text.reader.language();
    for &language in Language::ALL.iter().filter(|&&language| named.is_none_or(|named| named == language)) {
        if let (Some(a), Some(b)) = (shown_in_list(text, a, language), shown_in_list(text, b, language)) {
            return Some([a, b]);
        }
    }
    Some([shown_in_tags(a)?, shown_in_tags(b)?])
}

fn shown_in_list(text: &OpenText, cues: &Cues, language: Language) -> Option<Shown> {
    let pronoun = language.pronoun(text.reader.document().text().slice(cues.span()))?;
    Some(Shown { person: pronoun.shows.person, number: pronoun.number, genders: Genders::parse(pronoun.shows.gender) })
}

/// A possessive often agrees with what is possessed, and a relative pronoun with a noun and not with its referent.
fn shown_in_tags(cues: &Cues) -> Option<Shown> {
    let grammar = cues.grammar?;
    let shows_referent = grammar.kind == MentionType::Pronoun && !grammar.is_possessive;
    shows_referent.then_some(Shown { person: grammar.person, number: grammar.number, genders: grammar.genders })
}

/// Pronouns of different persons never clash, since the same people are "we" and "they" to different speakers.
fn compare(a: &Shown, b: &Shown) -> Option<Clash> {
    if a.person != b.person {
        None
    } else if a.genders.agree_with(b.genders) == Some(false) {
        Some(Clash::Gender)
    } else if a.number.agrees_with(b.number) == Some(false) {
        Some(Clash::Number)
    } else {
        None
    }
}
