//! The units that alpha counts, and each annotator's entity for each.

use rand::seq::SliceRandom;

use crate::align::ScoredEntityId;
use crate::disputes::{SideId, UnitId, Units};
use crate::id::id_type;
use crate::math::{Groups, generator};
use crate::settings::Mentions;
use crate::{Id, IdVec};

id_type! {
    /// A unit's place among those that alpha counts.
    pub(super) struct CountedUnitId;
}

/// One annotator's entity for each counted unit. None is missing data.
pub(super) type EntityByUnit = IdVec<CountedUnitId, Option<ScoredEntityId>>;

/// The annotators' values for the units of one document. A value is a set of units, and is given by its entity.
pub(super) struct Values {
    units: IdVec<CountedUnitId, UnitId>,
    pub by_side: IdVec<SideId, EntityByUnit>,
}

impl Values {
    /// Of just `sides`, which are numbered afresh.
    pub fn new(units: &Units, sides: &[SideId], mentions: Mentions) -> Self {
        let counted: IdVec<CountedUnitId, UnitId> =
            units.ids().filter(|&unit| is_counted(units, unit, |side| sides.contains(&side), mentions)).collect();
        let by_side = sides.iter().map(|&side| entities_of_side(units, &counted, side, mentions)).collect();
        Self { units: counted, by_side }
    }

    pub fn unit_count(&self) -> usize {
        self.units.len()
    }

    /// The number of units that, on all mentions, count only because of the side `left_out`.
    pub fn count_lost_units(&self, units: &Units, left_out: SideId) -> usize {
        self.units.iter().filter(|&&unit| !is_counted(units, unit, |side| side != left_out, Mentions::All)).count()
    }

    /// For each unit with m values, 1 / (m − 1): the weight of each distance within it.
    pub fn unit_weights(&self) -> IdVec<CountedUnitId, f64> {
        let mut weights = IdVec::with_capacity(self.units.len());
        for unit in self.units.ids() {
            let value_count = self.by_side.iter().filter(|entities| entities[unit].is_some()).count();
            weights.push(1.0 / (value_count.max(2) - 1) as f64);
        }
        weights
    }

    /// Deals each annotator's entities out to their units at random. The entities keep their sizes.
    pub fn shuffle(&mut self, seed: u64, document_number: usize) {
        // The bootstrap takes the streams of this seed from 0 upwards.
        let mut generator = generator(seed, u64::MAX - document_number as u64);
        for entities in &mut self.by_side {
            let mut shuffled: Vec<ScoredEntityId> = entities.iter().flatten().copied().collect();
            shuffled.shuffle(&mut generator);
            for (entity, replacement) in entities.iter_mut().flatten().zip(shuffled) {
                *entity = replacement;
            }
        }
    }
}

/// Whether two of the included sides marked a unit or, on all mentions, one put it in an entity of two or more.
fn is_counted(units: &Units, unit: UnitId, is_included: impl Fn(SideId) -> bool, mentions: Mentions) -> bool {
    let mut marked = units.mentions(unit).filter(|&(side, _)| is_included(side));
    let Some((side, mention)) = marked.next() else { return false };
    marked.next().is_some() || (mentions == Mentions::All && units.is_linked(side, mention))
}

/// On all mentions, a unit that the side lacks is a singleton. On shared mentions, it is missing data.
fn entities_of_side(units: &Units, counted: &[UnitId], side: SideId, mentions: Mentions) -> EntityByUnit {
    let mut unused_entity = units.entity_sizes[side].next_id();
    let mut entities = IdVec::with_capacity(counted.len());
    for &unit in counted {
        if let Some(mention) = units.mention(unit, side) {
            entities.push(Some(mention.entity));
        } else if mentions == Mentions::All {
            entities.push(Some(unused_entity));
            unused_entity = unused_entity.next();
        } else {
            entities.push(None);
        }
    }
    entities
}

/// The counted units of each of one annotator's entities.
pub(super) fn units_by_entity(entities: &EntityByUnit) -> Groups<ScoredEntityId, CountedUnitId> {
    let entity_count = entities.iter().flatten().max().map_or(0, |last| last.index() + 1);
    Groups::new(entity_count, entities.with_ids().filter_map(|(unit, &entity)| Some((entity?, unit))))
}
