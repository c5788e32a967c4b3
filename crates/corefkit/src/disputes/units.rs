//! The mentions of all annotators of a document, as one list of units.
//!
//! If A marks "the old man" and "he", and B marks "old man" and "he", there are three units: "the old man" of A, "old
//! man" of B, and "he" of both.

use super::annotations::AlignedAnnotations;
use super::ids::{IdPair, SideId};
use super::pair_alignments::PairAlignments;
use crate::align::{Partition, ScoredEntityId, ScoredMentionId, Side};
use crate::id::id_type;
use crate::model::{Extent, MentionId};
use crate::{Both, Id, IdVec};

id_type! {
    /// A unit of one document, in text order.
    pub(crate) struct UnitId;
}

/// A value for each entity of each side.
pub(crate) type PerEntity<T> = IdVec<SideId, IdVec<ScoredEntityId, T>>;

/// The mention that one side has of a unit or a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SideMention {
    pub id: MentionId,
    pub entity: ScoredEntityId,
    /// Whether the entity is the annotator's decision, and not just what a mention has before anyone links it.
    pub is_entity_decided: bool,
}

impl SideMention {
    fn new(partition: &Partition, scored: ScoredMentionId) -> Self {
        Self { id: partition.mentions[scored], entity: partition.entities[scored], is_entity_decided: true }
    }

    /// The entity, if the annotator has decided on it.
    pub fn decided_entity(self) -> Option<ScoredEntityId> {
        self.is_entity_decided.then_some(self.entity)
    }
}

/// The units of one document. Mentions that match are one unit.
#[derive(Clone)]
pub(crate) struct Units<'a> {
    pub annotations: &'a AlignedAnnotations<'a>,
    /// A row for each unit, with a place for each side. The rows are in one vector, to spare allocations.
    mentions: Vec<Option<SideMention>>,
    /// The nodes that each unit's first annotator gives it.
    extents: IdVec<UnitId, Extent>,
    /// The number of each entity's mentions.
    pub entity_sizes: PerEntity<u32>,
}

impl<'a> Units<'a> {
    /// Where matching is not transitive, a mention goes with that of the first annotator whom it matches.
    pub fn new(alignments: &PairAlignments<'a>) -> Self {
        let annotations = alignments.annotations;
        let entity_sizes = annotations.sides.ids().map(|side| alignments.partition(side).sizes.clone()).collect();
        let mut units = Self { annotations, mentions: Vec::new(), extents: IdVec::new(), entity_sizes };
        // For each side so far, the unit of each of its scored mentions.
        let mut units_by_side: IdVec<SideId, IdVec<ScoredMentionId, UnitId>> = IdVec::new();
        for side in annotations.sides.ids() {
            let joined = units.join_matches(side, alignments, &units_by_side);
            let partition = alignments.partition(side);
            let mut units_of_side = IdVec::with_capacity(joined.len());
            for (scored, unit) in joined.with_ids() {
                units_of_side.push(unit.unwrap_or_else(|| units.add_unit(side, SideMention::new(partition, scored))));
            }
            units_by_side.push(units_of_side);
        }
        units.in_text_order()
    }

    /// Puts the mentions of `side` in the units of the earlier sides' mentions that they match. Gives the unit of each
    /// scored mention, if it has joined one.
    fn join_matches(
        &mut self,
        side: SideId,
        alignments: &PairAlignments,
        earlier_units: &IdVec<SideId, IdVec<ScoredMentionId, UnitId>>,
    ) -> IdVec<ScoredMentionId, Option<UnitId>> {
        let partition = alignments.partition(side);
        let mut joined = partition.mentions.map(|_| None);
        for (earlier_side, units) in earlier_units.with_ids() {
            let alignment = alignments.of_pair(IdPair { first: earlier_side, second: side });
            for &Both { key: earlier, response: scored } in &alignment.linking.pairs {
                let unit = units[earlier];
                let cell = self.row_start(unit) + side.index();
                if joined[scored].is_none() && self.mentions[cell].is_none() {
                    joined[scored] = Some(unit);
                    self.mentions[cell] = Some(SideMention::new(partition, scored));
                }
            }
        }
        joined
    }

    /// Adds a unit that only `side` has so far.
    fn add_unit(&mut self, side: SideId, mention: SideMention) -> UnitId {
        let row = self.annotations.sides.ids().map(|other| (other == side).then_some(mention));
        self.mentions.extend(row);
        self.extents.add(self.annotations.sides[side].extent(mention.id).clone())
    }

    fn in_text_order(self) -> Self {
        let mut order: Vec<UnitId> = self.ids().collect();
        order.sort_by_key(|&unit| self.extent(unit));
        let mentions = order.iter().flat_map(|&unit| self.row(unit)).copied().collect();
        let extents = order.iter().map(|&unit| self.extent(unit).clone()).collect();
        Self { mentions, extents, ..self }
    }

    pub fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        self.extents.ids()
    }

    pub fn side_count(&self) -> usize {
        self.entity_sizes.len()
    }

    /// The same `value` for each entity of each side.
    pub fn per_entity<T: Clone>(&self, value: T) -> PerEntity<T> {
        self.entity_sizes.map(|sizes| IdVec::filled(value.clone(), sizes.len()))
    }

    /// Whether a side's mention is in an entity of two or more.
    pub fn is_linked(&self, side: SideId, mention: SideMention) -> bool {
        self.entity_sizes[side][mention.entity] > 1
    }

    fn row_start(&self, unit: UnitId) -> usize {
        unit.index() * self.side_count()
    }

    /// Each side's mention, if it has the unit.
    pub fn row(&self, unit: UnitId) -> &[Option<SideMention>] {
        &self.mentions[self.row_start(unit)..][..self.side_count()]
    }

    pub fn mention(&self, unit: UnitId, side: SideId) -> Option<SideMention> {
        self.row(unit)[side.index()]
    }

    /// The sides that have the unit, with their mentions.
    pub fn mentions(&self, unit: UnitId) -> impl Iterator<Item = (SideId, SideMention)> + Clone {
        present(self.row(unit))
    }

    /// The first side that has the unit, with its mention.
    pub fn first_mention(&self, unit: UnitId) -> (&'a Side<'a>, MentionId) {
        let (side, mention) = self.mentions(unit).next().expect("a unit is made from a mention");
        (&self.annotations.sides[side], mention.id)
    }

    pub fn extent(&self, unit: UnitId) -> &Extent {
        &self.extents[unit]
    }
}

/// Of a `row` with a place for each side, the sides that have a value, with that value.
pub(super) fn present<T: Copy>(row: &[Option<T>]) -> impl Iterator<Item = (SideId, T)> + Clone {
    row.iter().enumerate().filter_map(|(side, &value)| Some((SideId::from_index(side), value?)))
}
