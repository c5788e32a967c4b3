//! The mentions that are marked so far in one text, kept so that each question about them is quick.
//!
//! A question is asked from a [`Position`], and its answer never counts the mark that is there. So a mention that is
//! already in an entity cannot vouch for itself.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::cues::Cues;
use super::holdings::{Held, Holdings, search_keys};
use crate::IdVec;
use crate::id::id_type;
use crate::math::Key;
use crate::model::{EntityId, Extent, Span};

id_type! {
    /// A mark, in the order of marking. An id is never used again.
    pub(crate) struct MarkId;
}

/// Sorts in text order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    /// Sorts like its extent.
    order: u64,
    pub mark: MarkId,
}

/// Marks in text order.
#[derive(Clone, Default)]
pub(super) struct InOrder(Vec<Position>);

/// The marks on both sides of a position, in text order.
#[derive(Clone, Copy, Default)]
pub(super) struct Around<'a> {
    pub before: &'a [Position],
    pub after: &'a [Position],
}

impl InOrder {
    fn insert(&mut self, position: Position) {
        let index = self.0.partition_point(|&other| other < position);
        if self.0.get(index) != Some(&position) {
            self.0.insert(index, position);
        }
    }

    fn remove(&mut self, position: Position) {
        if let Ok(index) = self.0.binary_search(&position) {
            self.0.remove(index);
        }
    }

    pub fn around(&self, position: Position) -> Around<'_> {
        // Most work goes on at the end of what is marked.
        if self.0.last().is_none_or(|&last| last < position) {
            return Around { before: &self.0, after: &[] };
        }
        let (before, rest) = self.0.split_at(self.0.partition_point(|&other| other < position));
        Around { before, after: rest.strip_prefix(&[position]).unwrap_or(rest) }
    }
}

/// One entity.
#[derive(Default)]
pub(super) struct Chain {
    pub marks: InOrder,
    pub holdings: Holdings,
}

#[derive(Default)]
pub(crate) struct Marks {
    cues: IdVec<MarkId, Cues>,
    entities: IdVec<MarkId, EntityId>,
    in_order: InOrder,
    chains: HashMap<EntityId, Chain>,
    /// The marks that have each of the [`search_keys`].
    by_key: HashMap<Key, InOrder>,
    by_size: BTreeSet<(Reverse<usize>, EntityId)>,
}

impl Marks {
    pub fn add(&mut self, cues: Cues, entity: EntityId) -> MarkId {
        let position = self.new_position(cues.extent());
        self.in_order.insert(position);
        for key in search_keys(&cues) {
            self.by_key.entry(key).or_default().insert(position);
        }
        self.cues.push(cues);
        self.entities.push(entity);
        self.join(position, entity);
        position.mark
    }

    pub fn remove(&mut self, mark: MarkId) {
        let position = self.position(mark);
        self.leave(position);
        self.in_order.remove(position);
        for key in search_keys(&self.cues[mark]) {
            self.by_key.get_mut(&key).expect("the mark was added under this key").remove(position);
        }
    }

    pub fn move_to(&mut self, mark: MarkId, entity: EntityId) {
        let position = self.position(mark);
        self.leave(position);
        self.join(position, entity);
    }

    pub fn merge(&mut self, from: EntityId, into: EntityId) {
        if from == into {
            return;
        }
        let Some(moving) = self.chains.remove(&from) else { return };
        let chain = self.chains.entry(into).or_default();
        self.by_size.remove(&(Reverse(moving.marks.0.len()), from));
        self.by_size.remove(&(Reverse(chain.marks.0.len()), into));
        for position in &moving.marks.0 {
            self.entities[position.mark] = into;
            chain.holdings.add(&self.cues[position.mark]);
        }
        // The standard sort merges two sorted runs in one pass.
        chain.marks.0.extend(moving.marks.0);
        chain.marks.0.sort();
        self.by_size.insert((Reverse(chain.marks.0.len()), into));
    }

    fn join(&mut self, position: Position, entity: EntityId) {
        self.entities[position.mark] = entity;
        let chain = self.chains.entry(entity).or_default();
        self.by_size.remove(&(Reverse(chain.marks.0.len()), entity));
        chain.marks.insert(position);
        chain.holdings.add(&self.cues[position.mark]);
        self.by_size.insert((Reverse(chain.marks.0.len()), entity));
    }

    fn leave(&mut self, position: Position) {
        let entity = self.entities[position.mark];
        let chain = self.chains.get_mut(&entity).expect("the mark is in it");
        self.by_size.remove(&(Reverse(chain.marks.0.len()), entity));
        chain.marks.remove(position);
        chain.holdings.remove(&self.cues[position.mark]);
        if chain.marks.0.is_empty() {
            self.chains.remove(&entity);
        } else {
            self.by_size.insert((Reverse(chain.marks.0.len()), entity));
        }
    }

    /// The mark with just this extent.
    pub fn find(&self, extent: &Extent) -> Option<MarkId> {
        let all = &self.in_order.0;
        let from_here = &all[all.partition_point(|position| position.order < extent.rank())..];
        // Several have the same order only if they differ in their gaps, or in words that a parse has as one.
        let alike = from_here.iter().take_while(|position| position.order == extent.rank());
        alike.map(|position| position.mark).find(|&mark| self.cues[mark].extent() == extent)
    }

    pub(super) fn position(&self, mark: MarkId) -> Position {
        Position { order: self.cues[mark].extent().rank(), mark }
    }

    /// The position that a new mark would have.
    pub(super) fn new_position(&self, extent: &Extent) -> Position {
        Position { order: extent.rank(), mark: self.cues.next_id() }
    }

    pub fn cues(&self, mark: MarkId) -> &Cues {
        &self.cues[mark]
    }

    pub fn entity(&self, mark: MarkId) -> EntityId {
        self.entities[mark]
    }

    /// All marks, in text order.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = MarkId> + ExactSizeIterator + '_ {
        self.in_order.0.iter().map(|position| position.mark)
    }

    /// The marks of an entity, in text order.
    pub fn of_entity(&self, entity: EntityId) -> impl ExactSizeIterator<Item = MarkId> + '_ {
        let positions = self.chains.get(&entity).map_or(&[][..], |chain| &chain.marks.0);
        positions.iter().map(|position| position.mark)
    }

    /// Of the other marks of `entity`, the one that is the fewest nodes from `mark`. There must be one.
    pub fn nearest_to_mark(&self, entity: EntityId, mark: MarkId) -> MarkId {
        self.nearest(entity, self.position(mark), self.cues[mark].span())
    }

    /// The same, for nodes that are not marked.
    pub fn nearest_to_new(&self, entity: EntityId, extent: &Extent) -> MarkId {
        self.nearest(entity, self.new_position(extent), extent.span())
    }

    fn nearest(&self, entity: EntityId, position: Position, span: Span) -> MarkId {
        let around = self.chain(entity).marks.around(position);
        let neighbours = around.before.last().into_iter().chain(around.after.first()).map(|other| other.mark);
        neighbours.min_by_key(|&mark| self.cues[mark].span().distance(span)).expect("the entity has another mark")
    }

    /// How many marks of `entity` have the words `form`.
    pub fn count_with_form(&self, entity: EntityId, form: Key) -> u32 {
        self.chains.get(&entity).map_or(0, |chain| chain.holdings.count(Held::Form(form).key()))
    }

    /// The entity must have a mark.
    pub(super) fn chain(&self, entity: EntityId) -> &Chain {
        &self.chains[&entity]
    }

    pub(super) fn around(&self, position: Position) -> Around<'_> {
        self.in_order.around(position)
    }

    /// The marks that have one of the [`search_keys`].
    pub(super) fn with_key_around(&self, key: Key, position: Position) -> Around<'_> {
        self.by_key.get(&key).map_or(Around::default(), |marks| marks.around(position))
    }

    /// The entities with their numbers of marks, the largest first.
    pub(super) fn largest_entities(&self) -> impl Iterator<Item = (EntityId, usize)> + '_ {
        self.by_size.iter().map(|&(Reverse(size), entity)| (entity, size))
    }
}
