//! Observed and expected disagreement in one document, without visiting every pair of values.
//!
//! An annotator's *value* for a unit is the set of units in its entity. With *exclusive* chains, the unit itself is left
//! out of that set, so a singleton's value is empty. With inclusive chains it stays in.
//!
//! With n values in all and m(u) in the unit u, and summing over ordered pairs of values:
//!
//! ```text
//! observed = Σ over units u of (Σ of the distances within u) / (m(u) − 1)
//! expected = (Σ of the distances among all n values) / (n − 1)
//! ```
//!
//! Both are n times Krippendorff's Dₒ and Dₑ. That cancels within a document, and weighs documents by their size when
//! they are added up.
//!
//! A distance depends only on the sizes of two sets and of their intersection. So both sums follow from the pairs of
//! entities that share a unit, and those are few.
//!
//! - **Observed.** If an entity E of one annotator and F of another share some units, their two values are equally far
//!   apart in each of those units.
//! - **Expected.** First pretend that no two sets overlap, not even a set with itself. Two sets that are not empty are
//!   then at distance 1, two empty ones at 0, and an empty and another one at d(∅, X). That is too much for the values
//!   of entities that do share units, an entity and itself included, so the *excess* of each such pair is taken off.
//!
//! # Example
//!
//! A has the entity {1, 2, 3}, and B has {1, 2} and {3}. Chains are exclusive, and the distance is Jaccard's.
//!
//! ```text
//! unit        1        2        3
//! A's value   {2, 3}   {1, 3}   {1, 2}
//! B's value   {2}      {1}      ∅
//! distance    1/2      1/2      1         observed = 2 · (1/2 + 1/2 + 1) / (2 − 1) = 4
//! ```
//!
//! Five sets are not empty and one is, so the pretended sum is 5 · 5 + 2 · 1 · 5 · d(∅, X) = 35. The excesses are:
//!
//! ```text
//! E              F              pretended   true                excess
//! A's {1, 2, 3}  itself         9           3 · 0 + 6 · 2/3     5
//! B's {1, 2}     itself         4           2 · 0 + 2 · 1       2
//! A's {1, 2, 3}  B's {1, 2}     6           4 · 1/2 + 2 · 1     2, and 2 for the other order
//! A's {1, 2, 3}  B's {3}        3           3 · 1               0
//! ```
//!
//! So expected = (35 − 11) / (6 − 1) = 4.8, and alpha = 1 − 4 / 4.8 = 1/6.

use super::distance::{AlphaSettings, Chains};
use super::values::{CountedUnitId, EntityByUnit, Values, units_by_entity};
use crate::IdVec;
use crate::align::ScoredEntityId;
use crate::disputes::SideId;
use crate::math::Groups;

/// An expected disagreement below this is 0 but for rounding.
const ROUNDING: f64 = 1e-9;

/// Observed and expected disagreement. They add up over documents.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Disagreement {
    pub observed: f64,
    pub expected: f64,
}

impl Disagreement {
    /// None if no disagreement is expected.
    pub fn alpha(self) -> Option<f64> {
        (self.expected > ROUNDING).then(|| 1.0 - self.observed / self.expected)
    }
}

impl std::ops::AddAssign for Disagreement {
    fn add_assign(&mut self, term: Self) {
        self.observed += term.observed;
        self.expected += term.expected;
    }
}

impl std::iter::Sum for Disagreement {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        let mut sum = Self::default();
        for term in terms {
            sum += term;
        }
        sum
    }
}

/// What the values of one annotator and those of another, or of the same, add to the two sums.
#[derive(Clone, Copy, Default)]
struct PairSums {
    /// The distances within units, each divided by m(u) − 1.
    observed: f64,
    /// How much less all distances are than if no two sets overlapped.
    excess: f64,
}

/// The numbers of some values.
#[derive(Clone, Copy, Default)]
struct ValueCounts {
    total: f64,
    /// The empty sets, which singletons have if chains are exclusive.
    empty: f64,
}

/// The sums of one document, kept by annotator so that any one can be left out.
pub(super) struct DistanceSums {
    /// For each ordered pair of sides.
    pairs: IdVec<SideId, IdVec<SideId, PairSums>>,
    counts: IdVec<SideId, ValueCounts>,
    settings: AlphaSettings,
}

impl DistanceSums {
    pub fn new(values: &Values, settings: AlphaSettings) -> Self {
        let unit_weights = values.unit_weights();
        let units_by_side = values.by_side.map(units_by_entity);
        let mut pairs = units_by_side.map(|_| units_by_side.map(|_| PairSums::default()));
        for second in units_by_side.ids() {
            let mut comparison = EntityComparison {
                entity_by_unit: &values.by_side[second],
                units_by_entity: &units_by_side[second],
                unit_weights: &unit_weights,
                settings,
                shared: IdVec::filled(SharedUnits::default(), units_by_side[second].iter().len()),
            };
            // Distances are symmetric, so each pair is summed once.
            for first in units_by_side.ids().take_while(|&first| first <= second) {
                let sums = comparison.sum_with(&units_by_side[first]);
                pairs[first][second] = sums;
                pairs[second][first] = sums;
            }
        }
        let counts = units_by_side.map(|entities| count_values(entities, settings.chains));
        Self { pairs, counts, settings }
    }

    /// Among all annotators.
    pub fn disagreement(&self) -> Disagreement {
        let (sums, counts) = self.add_up(None);
        Disagreement { observed: sums.observed, expected: self.expected(counts, sums.excess) }
    }

    /// Among all but one. It needs `Mentions::All`, where everyone has a value for every unit, and three or more sides,
    /// so that two are left to compare.
    ///
    /// `lost_units` no longer count then. Each is a singleton for all the others, and its values are taken out again.
    pub fn disagreement_without(&self, left_out: SideId, lost_units: usize) -> Disagreement {
        let (mut sums, mut counts) = self.add_up(Some(left_out));
        let others = (self.counts.len() - 1) as f64;
        let lost_values = lost_units as f64 * others;
        counts.total -= lost_values;
        match self.settings.chains {
            // Its values are all {u}, so each pair of them has an excess of 1.
            Chains::Inclusive => sums.excess -= lost_values * others,
            Chains::Exclusive => counts.empty -= lost_values,
        }
        // The distances within units were divided by m(u) − 1 = `others`, and m(u) is one less without `left_out`.
        let reweighting = others / (others - 1.0);
        Disagreement { observed: sums.observed * reweighting, expected: self.expected(counts, sums.excess) }
    }

    fn add_up(&self, left_out: Option<SideId>) -> (PairSums, ValueCounts) {
        let sides = self.counts.ids().filter(|&side| Some(side) != left_out);
        let mut sums = PairSums::default();
        let mut counts = ValueCounts::default();
        for first in sides.clone() {
            for second in sides.clone() {
                sums.observed += self.pairs[first][second].observed;
                sums.excess += self.pairs[first][second].excess;
            }
            counts.total += self.counts[first].total;
            counts.empty += self.counts[first].empty;
        }
        (sums, counts)
    }

    fn expected(&self, ValueCounts { total, empty }: ValueCounts, excess: f64) -> f64 {
        let filled = total - empty;
        let from_empty = self.settings.distance.between_empty_and_other();
        let pretended = filled * filled + 2.0 * empty * filled * from_empty;
        // Rounding may leave a little less than 0, and a document may have no values.
        (pretended - excess).max(0.0) / (total - 1.0).max(1.0)
    }
}

fn count_values(entities: &Groups<ScoredEntityId, CountedUnitId>, chains: Chains) -> ValueCounts {
    let total: usize = entities.iter().map(|units| units.len()).sum();
    let empty = match chains {
        Chains::Exclusive => entities.iter().filter(|units| units.len() == 1).count(),
        Chains::Inclusive => 0,
    };
    ValueCounts { total: total as f64, empty: empty as f64 }
}

/// The units that two entities share.
#[derive(Clone, Copy, Default)]
struct SharedUnits {
    count: f64,
    /// The sum of their weights.
    weight: f64,
}

/// One annotator's entities, ready to be compared with those of others.
struct EntityComparison<'a> {
    entity_by_unit: &'a EntityByUnit,
    units_by_entity: &'a Groups<ScoredEntityId, CountedUnitId>,
    unit_weights: &'a IdVec<CountedUnitId, f64>,
    settings: AlphaSettings,
    /// What each entity shares with the other annotator's entity at hand. It is all 0 between two of those.
    shared: IdVec<ScoredEntityId, SharedUnits>,
}

impl EntityComparison<'_> {
    /// Sums over the pairs of an entity here and one of `others` that share a unit. Each unit is visited twice.
    fn sum_with(&mut self, others: &Groups<ScoredEntityId, CountedUnitId>) -> PairSums {
        let mut sums = PairSums::default();
        for other in others.iter() {
            for &unit in other {
                let Some(entity) = self.entity_by_unit[unit] else { continue };
                self.shared[entity].count += 1.0;
                self.shared[entity].weight += self.unit_weights[unit];
            }
            for &unit in other {
                let Some(entity) = self.entity_by_unit[unit] else { continue };
                // Taking it leaves 0, so that each pair of entities is summed at its first unit only.
                let shared = std::mem::take(&mut self.shared[entity]);
                if shared.count > 0.0 {
                    let overlap = Overlap {
                        e: other.len() as f64,
                        f: self.units_by_entity[entity].len() as f64,
                        o: shared.count,
                    };
                    let distances = overlap.distances(self.settings);
                    sums.observed += shared.weight * distances.in_shared_unit;
                    sums.excess += distances.excess;
                }
            }
        }
        sums
    }
}

/// An entity E of `e` units and an entity F of `f` units, which share `o`.
struct Overlap {
    e: f64,
    f: f64,
    o: f64,
}

/// Some pairs of a value of E and a value of F.
struct ValuePairs {
    count: f64,
    /// The number of units that the two sets of each pair share.
    intersection: f64,
}

struct OverlapDistances {
    /// Between the values of E and F for one unit that they share.
    in_shared_unit: f64,
    /// How much less the distances of all e · f pairs of their values are than if no two sets overlapped.
    excess: f64,
}

impl Overlap {
    fn distances(&self, AlphaSettings { distance, chains, .. }: AlphaSettings) -> OverlapDistances {
        let Self { e, f, o } = *self;
        if chains == Chains::Inclusive {
            // Every value of E is E itself, and likewise for F.
            let between_values = distance.between(e, f, o);
            return OverlapDistances { in_shared_unit: between_values, excess: e * f * (1.0 - between_values) };
        }
        // The values are E without a unit u, and F without a unit v. Each of u and v that is shared takes one from
        // their intersection, but only once if u = v.
        let two_shared_units = ValuePairs { count: o * (o - 1.0), intersection: o - 2.0 };
        // Either u = v, or only u is shared, or only v.
        let one_shared_unit = ValuePairs { count: o + o * (f - o) + (e - o) * o, intersection: o - 1.0 };
        let no_shared_unit = ValuePairs { count: (e - o) * (f - o), intersection: o };
        let mut true_sum = 0.0;
        for ValuePairs { count, intersection } in [two_shared_units, one_shared_unit, no_shared_unit] {
            if count > 0.0 {
                true_sum += count * distance.between(e - 1.0, f - 1.0, intersection);
            }
        }
        let pretended = e * f * distance.between(e - 1.0, f - 1.0, 0.0);
        OverlapDistances { in_shared_unit: distance.between(e - 1.0, f - 1.0, o - 1.0), excess: pretended - true_sum }
    }
}
