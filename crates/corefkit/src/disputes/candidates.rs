//! Units that are one mention with different boundaries form a *candidate*.
//!
//! If A marks "the old man" and B marks "old man", they do not differ on two mentions, but on the boundary of one. If
//! someone marks both, those are two mentions.

use std::cmp::Reverse;

use super::ids::SideId;
use super::units::{SideMention, UnitId, Units, present};
use crate::id::id_type;
use crate::model::NodeId;
use crate::{Id, IdVec};

/// Overlapping spans are one mention from this Dice coefficient on, if their heads are not known.
const LEAST_DICE_WITHOUT_HEADS: f64 = 0.5;

/// If their heads are known to differ, they must be nearly equal.
const LEAST_DICE_WITH_OTHER_HEAD: f64 = 0.8;

/// The later units that each unit is compared with, so that the work stays linear.
const UNITS_TRIED: usize = 64;

id_type! {
    /// A candidate of one document, in text order.
    pub(crate) struct CandidateId;
}

/// One mention, whatever its boundaries.
pub(crate) struct Candidate {
    /// Its units, the one with most annotators first.
    pub units: Vec<UnitId>,
    /// Each side's mention, if it has one.
    pub by_side: IdVec<SideId, Option<SideMention>>,
}

impl Candidate {
    /// The unit with most annotators, whose boundaries stand for the candidate's.
    pub fn main_unit(&self) -> UnitId {
        self.units[0]
    }

    /// The sides that have it, with their mentions.
    pub fn mentions(&self) -> impl Iterator<Item = (SideId, SideMention)> + Clone {
        present(&self.by_side)
    }

    /// The sides that have a say on whether it is a mention: those who have it, or have done that part of the text.
    pub fn voters(&self, units: &Units) -> impl Iterator<Item = SideId> {
        let span = units.extent(self.main_unit()).span();
        let omissions = &units.annotations.omissions;
        self.by_side.ids().filter(move |&side| self.by_side[side].is_some() || omissions[side].has_marked(span))
    }

    /// Whether someone has it in an entity of two or more.
    pub fn is_linked(&self, units: &Units) -> bool {
        self.mentions().any(|(side, mention)| units.is_linked(side, mention))
    }

    fn shares_a_side_with(&self, other: &Self) -> bool {
        self.mentions().any(|(side, _)| other.by_side[side].is_some())
    }

    /// Takes over the units and mentions of `other`, which is left without units.
    fn absorb(&mut self, other: &mut Self) {
        for (side, mention) in other.mentions() {
            self.by_side[side] = Some(mention);
        }
        self.units.append(&mut other.units);
    }

    /// Those who had stopped linking lose their say on its entity, unless only such annotators have it.
    fn discount_those_who_stopped_linking(&mut self, units: &Units) {
        let span = units.extent(self.main_unit()).span();
        let omissions = &units.annotations.omissions;
        if !self.mentions().any(|(side, _)| omissions[side].has_linked(span)) {
            return;
        }
        for (side, mention) in self.by_side.with_ids_mut() {
            if let Some(mention) = mention {
                mention.is_entity_decided = omissions[side].has_linked(span);
            }
        }
    }
}

/// Two units that may be one mention.
struct AlikeUnits {
    earlier: UnitId,
    later: UnitId,
    likeness: f64,
}

/// Joins overlapping units that no annotator has both of, the most alike first.
pub(super) fn find_candidates(units: &Units) -> IdVec<CandidateId, Candidate> {
    // Each unit begins as a candidate, which is stored at the unit's place.
    let mut stored: IdVec<UnitId, Candidate> =
        units.ids().map(|unit| Candidate { units: vec![unit], by_side: units.row(unit).to_vec().into() }).collect();
    let mut stored_at: IdVec<UnitId, UnitId> = units.ids().collect();
    for AlikeUnits { earlier, later, .. } in alike_units(units) {
        let place = stored_at[earlier];
        let Ok([candidate, other]) = stored.get_disjoint_mut([place.index(), stored_at[later].index()]) else {
            // They are one candidate already.
            continue;
        };
        if !candidate.shares_a_side_with(other) {
            for &unit in &other.units {
                stored_at[unit] = place;
            }
            candidate.absorb(other);
        }
    }
    let mut candidates = stored.into_vec();
    candidates.retain(|candidate| !candidate.units.is_empty());
    for candidate in &mut candidates {
        candidate.units.sort_by_key(|&unit| (Reverse(units.mentions(unit).count()), unit));
        candidate.discount_those_who_stopped_linking(units);
    }
    candidates.sort_by_cached_key(Candidate::main_unit);
    candidates.into()
}

/// The most alike come first. A unit that every annotator has cannot join another, so it is not tried.
fn alike_units(units: &Units) -> Vec<AlikeUnits> {
    let incomplete: Vec<UnitId> = units.ids().filter(|&unit| units.row(unit).contains(&None)).collect();
    let mut pairs = Vec::new();
    for (position, &earlier) in incomplete.iter().enumerate() {
        let end = units.extent(earlier).span().end;
        for &later in incomplete[position + 1..].iter().take(UNITS_TRIED) {
            if units.extent(later).span().start >= end {
                break;
            }
            if let Some(likeness) = likeness(units, earlier, later) {
                pairs.push(AlikeUnits { earlier, later, likeness });
            }
        }
    }
    pairs.sort_by(|a, b| b.likeness.total_cmp(&a.likeness));
    pairs
}

/// The Dice coefficient of two units' nodes, and 1 more if they have the same head. None if they are too unlike.
fn likeness(units: &Units, a: UnitId, b: UnitId) -> Option<f64> {
    let overlap = units.extent(a).overlap(units.extent(b));
    let dice = 2.0 * f64::from(overlap) / f64::from(units.extent(a).size() + units.extent(b).size());
    match (head(units, a), head(units, b)) {
        (Some(head_of_a), Some(head_of_b)) if head_of_a == head_of_b => Some(dice + 1.0),
        (Some(_), Some(_)) => (dice >= LEAST_DICE_WITH_OTHER_HEAD).then_some(dice),
        _ => (dice >= LEAST_DICE_WITHOUT_HEADS).then_some(dice),
    }
}

fn head(units: &Units, unit: UnitId) -> Option<NodeId> {
    let (side, mention) = units.first_mention(unit);
    side.traits(mention).head
}
