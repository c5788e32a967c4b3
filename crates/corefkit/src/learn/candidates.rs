//! The entities that are worth ranking for a mention: the near ones, those that share its words, and the large ones.
//!
//! Their number is bounded, so a mention costs the same in a book as on one page.

use std::cmp::Reverse;

use super::ballot::Answer;
use super::cues::Cues;
use super::holdings::{Held, search_keys};
use super::marks::{MarkId, Marks, Position};
use crate::math::Key;
use crate::model::EntityId;
use crate::rules::Rule;

/// How many marks are searched for near entities, in one direction.
const WINDOW: usize = 80;

/// How many near entities are taken from before a mention, and from after it.
const NEAR_BEFORE: usize = 16;
const NEAR_AFTER: usize = 8;

/// For each search key, so many marks are tried in one direction, and so many entities taken.
const TRIED_BY_KEY: usize = 24;
const TAKEN_BY_KEY: usize = 4;

const LARGEST: usize = 5;

/// A mention whose entity is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(super) marks: &'a Marks,
    pub(super) cues: &'a Cues,
    pub(super) position: Position,
    /// The entity that it is in now, whose counts it must be taken out of.
    pub(super) marked_in: Option<EntityId>,
}

impl<'a> Question<'a> {
    /// For a mention that is not marked yet.
    pub fn of_new(marks: &'a Marks, cues: &'a Cues) -> Self {
        Self { marks, cues, position: marks.new_position(cues.extent()), marked_in: None }
    }

    /// For a marked mention, as if it were not.
    pub fn of_mark(marks: &'a Marks, mark: MarkId) -> Self {
        Self { marks, cues: marks.cues(mark), position: marks.position(mark), marked_in: Some(marks.entity(mark)) }
    }

    /// The answer that puts the mention into `entity`. If that has no other mention, it is a new one.
    pub fn answer_for(&self, entity: EntityId) -> Answer {
        let has_others = self.marks.of_entity(entity).len() > usize::from(self.marked_in == Some(entity));
        has_others.then_some(entity)
    }

    pub(super) fn rule_choices(&self) -> Vec<RuleChoice> {
        let mut choices = Vec::new();
        for link in &self.cues.rule_links {
            // Two mentions can have the same nodes in a parse, so a link may seem to lead to the mention itself.
            if let Some(mark) = self.marks.find(&link.antecedent).filter(|&mark| mark != self.position.mark) {
                choices.push(RuleChoice { rule: link.rule, entity: self.marks.entity(mark) });
            }
        }
        choices
    }

    /// The largest entities, if the mention is not counted.
    fn largest_entities(&self) -> Vec<EntityId> {
        let mut sizes = Vec::with_capacity(LARGEST + 1);
        for (entity, size) in self.marks.largest_entities().take(LARGEST + 1) {
            sizes.push((Reverse(size - usize::from(self.marked_in == Some(entity))), entity));
        }
        sizes.sort_unstable();
        sizes.iter().take(LARGEST).filter(|(Reverse(size), _)| *size > 0).map(|&(_, entity)| entity).collect()
    }
}

/// The entity that one of the rules would choose.
pub(super) struct RuleChoice {
    pub rule: Rule,
    pub entity: EntityId,
}

/// How an entity shows among the marks before a mention, or after it.
#[derive(Clone, Copy, Default)]
pub(super) struct Sighting {
    /// 1 for the nearest entity, 2 for the next, and 0 if it is not near.
    pub rank: u32,
    /// The same, among the entities of marks with the mention's own words.
    pub rank_by_form: u32,
    /// The same, among those with its head.
    pub rank_by_head: u32,
    /// Its marks, of which a far one counts less.
    pub salience: f32,
    /// Its nearest mark with the mention's words, or else with its head, or else with a part of its name.
    pub alike: Option<MarkId>,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub entity: EntityId,
    pub before: Sighting,
    pub after: Sighting,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Before,
    After,
}

impl Candidate {
    pub fn unseen(entity: EntityId) -> Self {
        Self { entity, before: Sighting::default(), after: Sighting::default() }
    }

    fn sighting(&mut self, direction: Direction) -> &mut Sighting {
        match direction {
            Direction::Before => &mut self.before,
            Direction::After => &mut self.after,
        }
    }
}

/// The near ones come first. Each has a mention other than that of the question.
pub(super) fn find(question: Question) -> Vec<Candidate> {
    let Question { marks, cues, position, .. } = question;
    let mut search = Search { marks, found: Vec::new() };
    let around = marks.around(position);
    search.add_near(around.before.iter().rev(), Direction::Before, NEAR_BEFORE);
    search.add_near(around.after.iter(), Direction::After, NEAR_AFTER);
    for key in search_keys(cues) {
        let sharing = marks.with_key_around(key, position);
        search.add_sharing(sharing.before.iter().rev(), Direction::Before, key, cues);
        search.add_sharing(sharing.after.iter(), Direction::After, key, cues);
    }
    for choice in question.rule_choices() {
        search.candidate(choice.entity);
    }
    for entity in question.largest_entities() {
        search.candidate(entity);
    }
    search.found
}

struct Search<'a> {
    marks: &'a Marks,
    found: Vec<Candidate>,
}

impl Search<'_> {
    /// Adds the entity, unless it was found already.
    fn candidate(&mut self, entity: EntityId) -> &mut Candidate {
        let index = self.found.iter().position(|candidate| candidate.entity == entity).unwrap_or(self.found.len());
        if index == self.found.len() {
            self.found.push(Candidate::unseen(entity));
        }
        &mut self.found[index]
    }

    fn add_near<'p>(&mut self, nearest_first: impl Iterator<Item = &'p Position>, direction: Direction, most: usize) {
        let mut seen = 0;
        for (position, marks_between) in nearest_first.take(WINDOW).zip(0..) {
            let sighting = self.candidate(self.marks.entity(position.mark)).sighting(direction);
            sighting.salience += 1.0 / (4 + marks_between) as f32;
            if sighting.rank == 0 {
                seen += 1;
                sighting.rank = seen;
            }
            if seen as usize == most {
                break;
            }
        }
    }

    fn add_sharing<'p>(
        &mut self,
        nearest_first: impl Iterator<Item = &'p Position>,
        direction: Direction,
        key: Key,
        cues: &Cues,
    ) {
        let is_form = key == Held::Form(cues.form).key();
        let is_head = key == Held::Head(cues.stem).key();
        let mut taken = Vec::with_capacity(TAKEN_BY_KEY);
        for position in nearest_first.take(TRIED_BY_KEY) {
            let entity = self.marks.entity(position.mark);
            if taken.contains(&entity) {
                continue;
            }
            taken.push(entity);
            let sighting = self.candidate(entity).sighting(direction);
            sighting.alike.get_or_insert(position.mark);
            if is_form {
                sighting.rank_by_form = taken.len() as u32;
            } else if is_head {
                sighting.rank_by_head = taken.len() as u32;
            }
            if taken.len() == TAKEN_BY_KEY {
                break;
            }
        }
    }
}
